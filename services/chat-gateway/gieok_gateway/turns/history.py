"""Chooses the past messages that go into a prompt word for word."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from gieok_contracts.numbers import Numbers
from gieok_gateway.story.messages import Message, numbers_of
from gieok_models.tokens import estimate_tokens

SUMMARIZED_MESSAGES = 20
"""They are counted back from the last summary, so the first message shown moves only when memory does."""
SUMMARIZED_SHARE = 0.3
LINE_TOKENS = 8


@dataclass(frozen=True)
class PromptHistory:
    recent: Sequence[Message]
    """These are the last messages of this conversation."""
    earlier: Sequence[Message]
    """No summary covers these yet. They are from another conversation, or wait for a repair."""

    @property
    def numbers(self) -> Numbers:
        return numbers_of([*self.recent, *self.earlier])


def choose(
    tail: Sequence[Message], unsummarized: Iterable[Message], covered: Numbers, budget: int
) -> PromptHistory:
    """`tail` is the end of the conversation, newest first. Its first message is shown, whatever its size."""
    tail = [message for message in tail if message.spoken]
    uncovered = {
        each.id: each for each in (*unsummarized, *tail) if each.number not in covered and each.spoken
    }
    # Messages that a summary covers give way to those that nothing else would tell.
    spare = min(int(budget * SUMMARIZED_SHARE), budget - sum(map(_cost, uncovered.values())))
    recent, room, summarized = tail[:1], budget - sum(map(_cost, tail[:1])), 0
    for message in tail[1:]:
        if message.id not in uncovered:
            summarized, spare = summarized + 1, spare - _cost(message)
            if len(recent) > 1 and (summarized > SUMMARIZED_MESSAGES or spare < 0):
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


def _cost(message: Message) -> int:
    return estimate_tokens(message.text) + LINE_TOKENS
