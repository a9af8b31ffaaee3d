"""Chooses what a turn's prompt holds, within its budget."""

from collections.abc import Sequence
from dataclasses import replace

from gieok_gateway.catalog.characters.sheet import EXAMPLE_TOKENS, SHEET_TOKENS, sheet_of
from gieok_gateway.catalog.lore import selection as lore
from gieok_gateway.memory.core import core_memory
from gieok_gateway.story.messages import Message
from gieok_gateway.turns import history
from gieok_gateway.turns.budget import Budget, Part, divide
from gieok_gateway.turns.inputs import PromptInputs, Setting
from gieok_gateway.turns.notes import RecalledItems
from gieok_models.excerpts import clip, clip_middle
from gieok_models.tokens import estimate_tokens

FRAME_TOKENS = 220
"""Headings, the time, the feeling and the wanted length take about this many."""
PREVIOUS_TOKENS = 150
"""A message that is cut short leaves this much to the exchange before it."""
PERSONA_SHARE = 1 / 3
"""The persona is sure of this share of the sheet's room."""


def fit_chat(inputs: PromptInputs, budget: Budget) -> None:
    """Fills in the setting, the history and the core memory of a prompt that is built here."""
    context, memory, tail = inputs.context, inputs.memory, list(inputs.tail)
    shown = history.choose(tail, inputs.waiting, memory.told, budget.history_tokens)
    chat = [message.text for message in shown.recent]
    sheet = sheet_of(inputs.character, context.macros)
    persona = context.macros.fill(context.persona.description) if context.persona else ""
    fired = lore.choose(context.lore, chat, context.macros)
    needs: dict[Part, int] = {
        "sheet": sheet.tokens + estimate_tokens(persona),
        "memory": memory_need(inputs, budget),
        "history": shown.tokens,
        "lore": sum(estimate_tokens(text) + 1 for _, text in fired),
        "examples": sheet.example_tokens,
    }
    message = history.cost_of(tail[:1])
    given = divide(needs, budget.tokens - FRAME_TOKENS, message + PREVIOUS_TOKENS)

    if given["sheet"] < needs["sheet"] or given["examples"] < needs["examples"]:
        persona = persona and clip(
            persona, max(int(given["sheet"] * PERSONA_SHARE), given["sheet"] - sheet.tokens)
        )
        sheet_tokens = min(given["sheet"] - estimate_tokens(persona), SHEET_TOKENS)
        sheet = sheet_of(
            inputs.character, context.macros, sheet_tokens, min(given["examples"], EXAMPLE_TOKENS)
        )
    if given["lore"] < needs["lore"]:
        book = replace(context.lore, tokens=given["lore"])
        fired = lore.choose(book, chat, context.macros) if book.tokens >= history.MIN_TOKENS else []
    inputs.shortened = message > given["history"]
    if given["history"] < needs["history"]:
        tail[:1] = _within(tail[:1], given["history"]) if inputs.shortened else tail[:1]
        shown = history.choose(
            tail, inputs.waiting, memory.told, min(given["history"], budget.history_tokens)
        )
    inputs.setting, inputs.history = Setting(sheet, persona, fired), shown
    fit_memory(inputs, given["memory"])


def memory_need(inputs: PromptInputs | None, budget: Budget) -> int:
    return budget.memory_tokens if inputs and inputs.context.timeline.live else 0


def fit_memory(inputs: PromptInputs, tokens: int) -> None:
    """What core memory leaves of these tokens goes to recall, which must run again."""
    inputs.core_memory = core_memory(inputs.memory, inputs.context.clock, tokens)
    inputs.memory_tokens, inputs.notes = tokens, RecalledItems()


def _within(messages: Sequence[Message], tokens: int) -> list[Message]:
    longest = max(tokens - PREVIOUS_TOKENS - history.LINE_TOKENS, tokens // 2, history.MIN_TOKENS)
    return [replace(each, text=clip_middle(each.text, longest)) for each in messages]
