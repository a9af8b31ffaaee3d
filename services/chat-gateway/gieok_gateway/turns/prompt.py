"""Writes a turn's prompt. What is stable comes first and what changes last, so that prefix caches hit."""

from datetime import datetime
from pathlib import Path
from typing import get_args

from gieok_gateway.catalog.characters.sheet import Sheet
from gieok_gateway.catalog.lore import selection as lore
from gieok_gateway.story.messages import Message
from gieok_gateway.turns.inputs import PromptInputs
from gieok_gateway.turns.notes import quote
from gieok_models.interface import Line, Prompt

SCOPE, *FEELINGS = (
    (Path(__file__).parent / "prompts" / "affinity.txt").read_text(encoding="utf-8").splitlines()
)
GO_ON = "(The user says nothing. Go on with the scene.)"


def compose(inputs: PromptInputs, rules: str, now: datetime, max_tokens: int) -> Prompt:
    context, history, sheet = inputs.context, inputs.history, inputs.setting.sheet
    before, after, end = (
        _joined(*(text for place, text in inputs.setting.lore if place == wanted))
        for wanted in get_args(lore.Place)
    )
    system = _joined(
        rules,
        _section("# From the character's author, within the operator's safety rules", sheet.system_prompt),
        _section("# The world", before),
        _character(inputs.character.name, sheet),
        _section("# More about the world" if before else "# The world", after),
        _section(f"# The user: {context.user_name}", inputs.setting.persona, always=True),
        memory_section(inputs),
    )
    lines = [Line(message.role, _as_line(message)) for message in history.recent]
    said = lines.pop().text if lines and lines[-1].role == "user" else GO_ON
    # What a card wants at some depth goes into the last line, which no cache holds anyway.
    last = _joined(
        _reminder(end, sheet.character_note),
        notes(inputs, now),
        said,
        _reminder(sheet.post_history_instructions),
        _length(max_tokens) if context.choice.reply_tokens else "",
    )
    return Prompt(system, [*lines, Line("user", last)], max_tokens)


def memory_section(inputs: PromptInputs) -> str:
    """Writes the part that changes only with a summary or a retraction."""
    feeling = f"{FEELINGS[inputs.affinity.level - 1]} {SCOPE}" if inputs.context.settings.affinity else ""
    return _joined(
        _section("# Your memory", inputs.core_memory.text),
        _section("# Said earlier, and not in the messages below", _quoted(inputs)),
        _section("# How you feel about the user", feeling),
    )


def notes(inputs: PromptInputs, now: datetime) -> str:
    """Writes the part that changes with every turn."""
    body = _joined(
        f"It is {now.astimezone(inputs.zone):%A, %Y-%m-%d %H:%M} for the user." if inputs.zone else "",
        _section("You remember:", "\n".join(line for _, line in inputs.notes.memories)),
        _section("You recall these moments:", "\n".join(line for _, line in inputs.notes.messages)),
    )
    return body and f"<notes for you alone>\n{body}\n</notes>"


def _character(name: str, sheet: Sheet) -> str:
    body = _joined(
        sheet.description,
        *(_section(f"## {heading}", text) for heading, text in sheet.sections.items()),
        *(_section("## An example of your voice, which never happened", text) for text in sheet.examples),
    )
    return _section(f"# Your character: {name}", body, always=True)


def _reminder(*texts: str) -> str:
    body = _joined(*texts)
    return body and f"<character sheet, under the operator's safety rules>\n{body}\n</character sheet>"


def _length(tokens: int) -> str:
    """A limit alone would only cut the reply off. The model is therefore told what fits in it."""
    return f"(End your reply within {tokens // 2} words, or {tokens} characters if it is in Korean.)"


def _as_line(message: Message) -> str:
    return f"(Narration) {message.text}" if message.narration else message.text


def _quoted(inputs: PromptInputs) -> str:
    return "\n".join(quote(inputs.context, inputs.zone, each, each.text) for each in inputs.history.earlier)


def _section(heading: str, body: str, *, always: bool = False) -> str:
    return f"{heading}\n{body}".rstrip() if always or body.strip() else ""


def _joined(*parts: str) -> str:
    return "\n\n".join(part for part in parts if part)
