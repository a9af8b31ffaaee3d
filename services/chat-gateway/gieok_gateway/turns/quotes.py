"""Quotes recalled messages passage by passage, so that a tight budget keeps the best of each."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from gieok_contracts.recall import Span
from gieok_gateway.memory.recall import Hit
from gieok_gateway.memory.selection import cost
from gieok_gateway.story.messages import Message
from gieok_models.excerpts import clip, excerpt

MESSAGE_TOKENS = 450
PARTNER_DELAY = 3
"""The partner of the best message is as urgent as the message of this rank."""
LAST_PRIORITY = 36
"""What is less urgent than this is not worth its tokens, even if there is room."""


class Passage(NamedTuple):
    message: Message
    span: Span


def by_priority(hits: Iterable[Hit]) -> Iterator[tuple[float, Passage]]:
    """Yields the passages of the relevant hits, each after its priority. The lowest is the most urgent."""
    for rank, hit in enumerate((each for each in hits if each.relevant), 1):
        yield from _passages(hit.message, hit.passages, rank)
        if hit.partner:
            yield from _passages(hit.partner, hit.partner_passages, rank * PARTNER_DELAY)


def _passages(message: Message, spans: Sequence[Span], rank: int) -> Iterator[tuple[float, Passage]]:
    for order, span in enumerate(spans or [(0, len(message.text))], 1):
        if rank * order <= LAST_PRIORITY:
            yield rank * order, Passage(message, span)


class _Quote(NamedTuple):
    message: Message
    spans: frozenset[Span]
    line: str


class Quotes:
    """Each message gets one line, which grows with every passage that is added."""

    def __init__(self, render: Callable[[Message, str], str]) -> None:
        self._render = render
        self._by_position: dict[int, _Quote] = {}

    def add(self, passage: Passage, room: int) -> int:
        """Adds the passage if it fits in `room`, and returns the tokens that it took."""
        message, before = passage.message, self._by_position.get(passage.message.position)
        spans = frozenset([passage.span, *(before.spans if before else ())])
        text = excerpt(message.text, spans)
        if not text or (before and cost(text) > MESSAGE_TOKENS):
            return 0
        line = self._render(message, clip(text, MESSAGE_TOKENS))
        if (tokens := cost(line) - (cost(before.line) if before else 0)) > room:
            return 0
        self._by_position[message.position] = _Quote(message, spans, line)
        return tokens

    def lines(self) -> list[tuple[Message, str]]:
        return [(each.message, each.line) for _, each in sorted(self._by_position.items())]
