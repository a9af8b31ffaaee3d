"""These filters mend what a server does to a model's text on its way."""


class CharacterFilter:
    """This filter drops NULs and halves of surrogate pairs, which JSON can carry and PostgreSQL cannot.

    A pair that two pieces share is put together again.
    """

    done = False

    def __init__(self) -> None:
        self._half = ""

    def feed(self, piece: str) -> str:
        text, self._half = self._half + piece, ""
        if "\ud800" <= text[-1:] <= "\udbff":
            text, self._half = text[:-1], text[-1]
        return storable(text)

    def flush(self) -> str:
        self._half = ""
        return ""


class EchoFilter:
    """This filter drops a prefill from the start of an answer, where some servers repeat it."""

    done = False

    def __init__(self, prefill: str) -> None:
        self._prefill, self._held = prefill.strip(), ""
        self._space = prefill[len(prefill.rstrip()) :]

    def feed(self, piece: str) -> str:
        if not self._prefill:
            return piece
        self._held += piece
        start, whole = self._held.lstrip(), self._prefill + self._space
        if whole.startswith(start):
            return ""
        if start.startswith(self._prefill):
            self._held = start.removeprefix(self._prefill).removeprefix(self._space)
        self._prefill = ""
        return self.flush()

    def flush(self) -> str:
        text, self._held = self._held, ""
        return "" if self._prefill and text.strip() == self._prefill else text


def storable(text: str) -> str:
    if not text.isascii():
        text = text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "ignore")
    return text.replace("\0", "")
