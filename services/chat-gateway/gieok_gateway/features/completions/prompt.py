"""Fits a client's own prompt into the budget, and adds the rules and the memory to it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from itertools import accumulate, takewhile
from typing import Self

from gieok_gateway.features.completions.schemas import ChatMessage
from gieok_gateway.turns import history, prompt
from gieok_gateway.turns.budget import Budget, Part, divide
from gieok_gateway.turns.fitting import FRAME_TOKENS, fit_memory, memory_need
from gieok_gateway.turns.history import LINE_TOKENS, MIN_TOKENS, PromptHistory
from gieok_gateway.turns.inputs import PromptInputs
from gieok_models.excerpts import clip, clip_middle, fair_share
from gieok_models.interface import Line, Prompt
from gieok_models.shaping import merged
from gieok_models.thoughts import without_unopened_thought
from gieok_models.tokens import estimate_tokens


@dataclass(frozen=True)
class ClientPrompt:
    head: Sequence[str]
    """These system messages open the prompt. They count as the sheet."""
    past: Sequence[Line]
    present: Sequence[Line]
    """These are the last user message and all that follows it. The memory goes before them."""
    memory_tokens: int = 0
    spare_tokens: int = 0
    """This much of history's room is left for messages that the client did not send."""
    trimmed: bool = False

    @classmethod
    def of(cls, sent: Sequence[ChatMessage]) -> Self:
        head = list(takewhile(lambda each: each.role in ("system", "developer"), sent))
        rest = sent[len(head) :]
        lines = list(map(_line, rest))
        last = max((at for at, each in enumerate(rest) if each.role == "user"), default=max(len(rest) - 1, 0))
        return cls([each.content for each in head], lines[:last], lines[last:])

    def within(self, budget: Budget, inputs: PromptInputs | None) -> Self:
        """Drops the oldest messages, and cuts the longest of the system messages and of the newest ones."""
        present = _cost(self.present)
        sent = _cost(self.past) + present
        needs: dict[Part, int] = {
            "sheet": sum(estimate_tokens(text) + 1 for text in self.head),
            "memory": memory_need(inputs, budget),
            "history": sent + (budget.history_tokens if inputs and inputs.waiting else 0),
        }
        given = divide(needs, budget.tokens - FRAME_TOKENS, present)
        fitted = replace(self, memory_tokens=given["memory"], spare_tokens=max(given["history"] - sent, 0))
        if given["sheet"] < needs["sheet"]:
            longest = fair_share(list(map(estimate_tokens, self.head)), given["sheet"] - len(self.head))
            fitted = replace(fitted, head=[clip(text, longest) for text in self.head if longest > 0])
        return fitted._with_lines_within(given["history"]) if given["history"] < sent else fitted

    def fill_in(self, inputs: PromptInputs) -> None:
        """Chooses the memory for this prompt. A message that was dropped here can be recalled."""
        shown = inputs.tail
        if self.trimmed:
            room, totals = (
                _cost([*self.past, *self.present]),
                accumulate(history.cost_of([each]) for each in shown),
            )
            shown = shown[: max(sum(total <= room for total in totals), 1)]
        earlier = history.choose([], inputs.waiting, inputs.memory.told, self.spare_tokens).earlier
        inputs.history = PromptHistory(shown[::-1], earlier)
        fit_memory(inputs, self.memory_tokens)

    def compose(self, inputs: PromptInputs | None, rules: str, max_tokens: int) -> Prompt:
        """The memory goes before the last message, so that a provider's cache of the client's prefix hits."""
        lines = [*self.past, *self.present]
        if inputs:
            block = f"{prompt.memory_section(inputs)}\n\n{prompt.notes(inputs, datetime.now(UTC))}"
            lines.insert(len(self.past), Line("user", f"<memory>\n{block}\n</memory>"))
        lines = merged(lines)
        prefill = lines.pop().text if lines and lines[-1].role == "assistant" else ""
        return Prompt("\n\n".join([rules, *self.head]), lines, max_tokens, prefill=prefill)

    def _with_lines_within(self, room: int) -> Self:
        first, *later = self.present
        most = max(room // (LINE_TOKENS + MIN_TOKENS) - 1, 1)
        present = [first, *later[-most:]]
        sizes = [estimate_tokens(each.text) for each in present]
        longest = max(fair_share(sizes, room - LINE_TOKENS * len(present)), MIN_TOKENS)
        present = [replace(each, text=clip_middle(each.text, longest)) for each in present]
        room -= _cost(present)
        past = [each for each in reversed(self.past) if (room := room - _cost([each])) >= 0]
        return replace(self, past=past[::-1], present=present, trimmed=True)


def _line(message: ChatMessage) -> Line:
    if message.name == "example_assistant" or (message.role == "assistant" and not message.example):
        return Line("assistant", without_unopened_thought(message.content))
    return Line("user", message.content)


def _cost(lines: Sequence[Line]) -> int:
    return sum(estimate_tokens(line.text) + LINE_TOKENS for line in lines)
