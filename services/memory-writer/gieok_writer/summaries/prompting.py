"""Fills the prompts beside this file, in Korean for a Korean chat and in English for any other."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from string import Template
from zoneinfo import ZoneInfo

from gieok_contracts.events import Summarize, SummaryStyle
from gieok_contracts.memory import Block
from gieok_models.excerpts import clip, fair_share, one_line
from gieok_models.interface import Line, Prompt
from gieok_models.tokens import estimate_tokens
from gieok_writer.revisions.context import MemoryContext
from gieok_writer.summaries.compression import RollupKind
from gieok_writer.summaries.notes import max_affinity_change, summary_characters, turns_of

ROLLUP_TOKENS = {"episode": 240, "arc": 320}
CHILD_TOKENS = 2_000
CHAT_TOKENS = 40_000
"""A window is never this long. If an event holds a longer one, its longest messages are cut."""
ENGLISH_CHARACTERS_PER_TOKEN = 3


def for_window(window: Summarize, context: MemoryContext) -> Prompt:
    style, zone, characters = window.style, ZoneInfo(window.style.time_zone), summary_characters(window)
    known = [
        f"{block.key}{f' (due {block.due})' if block.due else ''} = {block.text}" for block in context.known
    ]
    longest = fair_share([estimate_tokens(message.text) for message in window.messages], CHAT_TOKENS)
    transcript = (
        f"[{message.at.astimezone(zone):%Y-%m-%d %a %H:%M}] "
        f"{style.user_name if message.role == 'user' else style.character_name} "
        f"({'user' if message.role == 'user' else 'character'}): {one_line(clip(message.text, longest))}"
        for message in window.messages
        if message.text
    )
    material = (
        _tagged("guideline", [style.guideline])
        + _tagged("known", [*known, *context.bare_keys])
        + _tagged("previous", [context.previous or ""])
        + _tagged("chat", transcript)
    )
    most = max_affinity_change(window)
    system = _filled(
        "window",
        [message.text for message in window.messages],
        style,
        characters=characters,
        most=most,
        pleasant=most // 5,
    )
    return Prompt(system, [Line("user", material)], max_tokens=characters + 1_500 + 60 * turns_of(window))


def for_rollup(kind: RollupKind, children: Sequence[Block], style: SummaryStyle) -> Prompt:
    texts, tokens = [clip(child.text, CHILD_TOKENS) for child in children], ROLLUP_TOKENS[kind]
    characters = rollup_characters(kind, children)
    material = _tagged("guideline", [style.guideline]) + _tagged("summaries", (f"- {text}" for text in texts))
    return Prompt(
        _filled("rollup", texts, style, characters=characters), [Line("user", material)], 4 * tokens
    )


def rollup_characters(kind: RollupKind, children: Sequence[Block]) -> int:
    korean = _is_korean([child.text for child in children])
    return ROLLUP_TOKENS[kind] * (1 if korean else ENGLISH_CHARACTERS_PER_TOKEN)


def _filled(name: str, texts: Sequence[str], style: SummaryStyle, **values: int) -> str:
    template = _template(f"{name}.{'ko' if _is_korean(texts) else 'en'}.txt")
    return template.substitute(user=style.user_name, character=style.character_name, **values)


@cache
def _template(file: str) -> Template:
    return Template((Path(__file__).parent / "prompts" / file).read_text(encoding="utf-8"))


def _is_korean(texts: Sequence[str]) -> bool:
    text = " ".join(texts)
    return len(re.findall(r"[가-힣]+", text)) > len(re.findall(r"[^\W\d_가-힣]{2,}", text))


def _tagged(tag: str, lines: Iterable[str]) -> str:
    body = "\n".join(lines).replace(f"</{tag}", f"< /{tag}")
    return f"<{tag}>\n{body}\n</{tag}>\n" if body.strip() else ""
