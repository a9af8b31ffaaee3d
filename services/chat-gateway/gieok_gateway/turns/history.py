"""Chooses the past messages that go into a prompt word for word."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from gieok_contracts.numbers import Numbers
from gieok_gateway.story.messages import Message, numbers_of
from gieok_models.excerpts import clip, fair_share
from gieok_models.tokens import estimate_tokens

SUMMARIZED_MESSAGES = 20
"""They are counted back from the last summary, so the first message shown moves only when memory does."""
SUMMARIZED_SHARE = 0.3
LINE_TOKENS, MIN_TOKENS = 8, 50
EXCHANGE_MESSAGES = 6


@dataclass(frozen=True)
class PromptHistory:
    recent: Sequence[Message]
    """These are the last messages of this conversation."""
    earlier: Sequence[Message]
    """No summary covers these yet. They are from another conversation, or wait for a repair."""

    @property
    def numbers(self) -> Numbers:
        return numbers_of([*self.recent, *self.earlier])

    @property
    def tokens(self) -> int:
        return cost_of([*self.recent, *self.earlier])


def choose(
    tail: Sequence[Message], unsummarized: Iterable[Message], covered: Numbers, budget: int
) -> PromptHistory:
    """`tail` is the end of the conversation, newest first. Its first message is shown, whatever its size.

    So is the exchange before it, which is cut short if it must be.
    """
    tail = _with_last_exchange_fitted([message for message in tail if message.spoken], budget)
    needed = _last_exchange(tail)
    uncovered = {
        each.id: each for each in (*unsummarized, *tail) if each.number not in covered and each.spoken
    }
    # Messages that a summary covers give way to those that nothing else would tell.
    spare = min(int(budget * SUMMARIZED_SHARE), budget - cost_of(uncovered.values()))
    recent, room, summarized = tail[:1], budget - cost_of(tail[:1]), 0
    for message in tail[1:]:
        if message.id not in uncovered:
            summarized, spare = summarized + 1, spare - _cost(message)
            if len(recent) >= needed and (summarized > SUMMARIZED_MESSAGES or spare < 0):
                break
        if _cost(message) > room:
            break
        recent.append(message)
        room -= _cost(message)

    shown, earlier = {message.id for message in recent}, []
    for message in sorted(uncovered.values(), key=lambda message: -message.position):
        if message.id not in shown and _cost(message) <= room:
            earlier.append(message)
            room -= _cost(message)
    return PromptHistory(recent[::-1], earlier[::-1])


def cost_of(messages: Iterable[Message]) -> int:
    return sum(map(_cost, messages))


def _last_exchange(tail: Sequence[Message]) -> int:
    """Counts the messages back to the user's previous one. A long run of replies counts as none."""
    asked = (index for index, each in enumerate(tail[:EXCHANGE_MESSAGES]) if index and each.role == "user")
    return next(asked, 1) + 1


def _with_last_exchange_fitted(tail: list[Message], budget: int) -> list[Message]:
    exchange = tail[1 : _last_exchange(tail)]
    longest = fair_share(list(map(_cost, exchange)), budget - cost_of(tail[:1])) - LINE_TOKENS
    if longest >= MIN_TOKENS:
        tail[1 : 1 + len(exchange)] = [replace(each, text=clip(each.text, longest)) for each in exchange]
    return tail


def _cost(message: Message) -> int:
    return estimate_tokens(message.text) + LINE_TOKENS
