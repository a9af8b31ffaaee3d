"""Output filters change or end a model's output while it streams."""

from typing import Protocol


class OutputFilter(Protocol):
    """A filter serves one stream. Its output does not depend on how that stream is cut into pieces."""

    @property
    def done(self) -> bool:
        """This is true once the filter wants the stream to end. It is then fed nothing more."""

    def feed(self, piece: str) -> str:
        """Return the text that can be shown now, and hold back what depends on later pieces."""

    def flush(self) -> str:
        """Return the text that is still held back, and forget it."""


class FilterChain:
    """A chain passes the output of each filter to the next, and is itself a filter."""

    def __init__(self, *filters: OutputFilter) -> None:
        self._filters = filters

    @property
    def done(self) -> bool:
        return any(each.done for each in self._filters)

    def feed(self, piece: str) -> str:
        for each in self._filters:
            piece = each.feed(piece)
        return piece

    def flush(self) -> str:
        text = ""
        for each in self._filters:
            # Text that an earlier filter held back comes after the point where this one ended the stream.
            text = ("" if each.done else each.feed(text)) + each.flush()
        return text
