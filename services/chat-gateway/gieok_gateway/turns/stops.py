"""Ends a streamed text before a stop sequence, however the pieces split it."""

from collections.abc import Sequence


class StopSequences:
    """An output filter that is done at the first of its sequences, which it leaves out."""

    def __init__(self, sequences: Sequence[str]) -> None:
        self._sequences = [each for each in sequences if each]
        self._held, self.done = "", False

    def feed(self, piece: str) -> str:
        """Holds back an ending that may be the start of a sequence."""
        text = self._held + piece
        if found := [at for each in self._sequences if (at := text.find(each)) >= 0]:
            self._held, self.done = "", True
            return text[: min(found)]
        safe = min((_begun(text, each) for each in self._sequences), default=len(text))
        self._held = text[safe:]
        return text[:safe]

    def flush(self) -> str:
        text, self._held = self._held, ""
        return text


def _begun(text: str, sequence: str) -> int:
    at = text.find(sequence[0], max(0, len(text) - len(sequence)))
    while at >= 0 and not sequence.startswith(text[at:]):
        at = text.find(sequence[0], at + 1)
    return len(text) if at < 0 else at
