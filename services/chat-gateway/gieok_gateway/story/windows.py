"""Decides where windows end. A window is whole turns, unless a single turn is over the size cap."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from gieok_gateway.story.messages import Message
from gieok_models.tokens import estimate_tokens

MAX_TOKENS = 6_000
MAX_MESSAGES = 400
BACKLOG_TURNS = 100
"""More than this waiting at once is an import, which is summarized in larger windows."""
BULK_TURNS = 25


def count_turns(messages: Sequence[Message]) -> int:
    return sum(message.role == "user" for message in messages)


def turns_until_due(waiting: Sequence[Message], interval: int) -> int:
    """Returns the turns left in the window. A full one closes once its last reply cannot be swiped away."""
    return max(0, interval - count_turns(waiting))


def due(waiting: Sequence[Message], interval: int) -> list[list[Message]]:
    """Returns the full windows at the start of `waiting`. The messages after them wait on."""
    turns = count_turns(waiting)
    bulk = max(interval, BULK_TURNS) if turns > BACKLOG_TURNS else interval
    windows: list[list[Message]] = []
    window = _Window()
    for piece in _pieces(waiting):
        if not window.takes(piece):
            windows.append(window.messages)
            turns, window = turns - window.turns, _Window()
        window.add(piece)
        unfinished = piece[-1] is waiting[-1] and piece[-1].role == "user"
        if window.turns >= (bulk if turns >= bulk else interval) and not unfinished:
            windows.append(window.messages)
            turns, window = turns - window.turns, _Window()
    return windows


def split(messages: Sequence[Message]) -> list[list[Message]]:
    """Puts all of these messages into as few windows as the size cap allows."""
    windows: list[_Window] = []
    for piece in _pieces(messages):
        if not (windows and windows[-1].takes(piece)):
            windows.append(_Window())
        windows[-1].add(piece)
    return [window.messages for window in windows]


@dataclass
class _Window:
    messages: list[Message] = field(default_factory=list)
    tokens: int = 0
    turns: int = 0

    def takes(self, piece: Sequence[Message]) -> bool:
        """An empty window takes anything, since a message is never cut."""
        return not self.messages or _fits(len(self.messages) + len(piece), self.tokens + _tokens(piece))

    def add(self, piece: Sequence[Message]) -> None:
        self.messages += piece
        self.tokens += _tokens(piece)
        self.turns += count_turns(piece)


def _pieces(messages: Sequence[Message]) -> Iterator[Sequence[Message]]:
    starts = [index for index, message in enumerate(messages) if not index or message.role == "user"]
    for start, end in zip(starts, [*starts[1:], len(messages)], strict=False):
        turn = messages[start:end]
        yield from [turn] if _fits(len(turn), _tokens(turn)) else ([message] for message in turn)


def _fits(messages: int, tokens: int) -> bool:
    return messages <= MAX_MESSAGES and tokens <= MAX_TOKENS


def _tokens(messages: Sequence[Message]) -> int:
    return sum(estimate_tokens(each.text) for each in messages)
