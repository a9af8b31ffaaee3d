"""This module separates a model's answer from the thoughts that it writes before it."""

OPEN, CLOSE = "<think>", "</think>"


class ThoughtFilter:
    """This output filter drops blank space and `<think>` blocks from the start of a stream."""

    done = False

    def __init__(self) -> None:
        self.answer_begun = False
        self.found = False
        self._thinking = False
        self._held = ""

    def feed(self, piece: str) -> str:
        # JSON can carry a NUL or half a surrogate pair. PostgreSQL can store neither.
        piece = piece.encode(errors="ignore").decode().replace("\0", "")
        if self.answer_begun:
            return piece
        self._held += piece
        while True:
            if self._thinking:
                _, closed, rest = self._held.partition(CLOSE)
                if not closed:
                    self._held = self._held[-len(CLOSE) :]
                    return ""
                self._held, self._thinking = rest, False
            self._held = self._held.lstrip()
            if not self._held.startswith(OPEN):
                return "" if OPEN.startswith(self._held) else self.flush()
            self._held = self._held.removeprefix(OPEN)
            self._thinking = self.found = True

    def flush(self) -> str:
        text, self._held = "" if self._thinking else self._held, ""
        self.answer_begun = self.answer_begun or bool(text)
        return text
