"""Writes the prompts of memory calls, with Korean instructions for a Korean chat and English for any other.

Providers charge less for a prompt's start if they have seen it before. So the instructions name nobody, what
stays the same within a story comes next, and the window comes last.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import timedelta
from functools import cache
from pathlib import Path
from zoneinfo import ZoneInfo

from gieok_contracts.events import Summarize, SummaryStyle
from gieok_contracts.memory import Block
from gieok_models.excerpts import clip, fair_share, one_line, sentences
from gieok_models.interface import Line, Prompt
from gieok_models.tokens import estimate_tokens
from gieok_writer.revisions.context import MemoryContext
from gieok_writer.summaries import sizes
from gieok_writer.summaries.compression import RollupKind

CHILD_TOKENS = 2_000
CHAT_TOKENS = 40_000
"""A window is never this long. If an event holds a longer one, its longest messages are cut."""
UNCACHED_RATIO = 1.6
"""What a provider has not seen before is at most this many times the window's text."""
MIN_CONTEXT_TOKENS, MAX_CONTEXT_TOKENS = 100, 1_500
"""A very short window still needs some context, and so goes over that ratio."""
PREVIOUS_SHARE, KNOWN_SHARE = 0.2, 0.8
"""The previous summary may take the first share of the context, and known texts the second of the rest."""
TAG_TOKENS = 20
PAUSE = timedelta(hours=1)
"""A message shows its time if it is the first of its day, or comes after this long."""


def affordable(window: Summarize, context: MemoryContext) -> MemoryContext:
    """Cuts the context down to what this window's size allows."""
    newest = max(context.listed.values(), default=0)
    new_keys = "\n".join(key for key, position in context.listed.items() if position == newest)
    bare = replace(context, known=(), other_keys=(), previous=None)
    needed = estimate_tokens(new_keys + _changing(window, bare)) + TAG_TOKENS
    room = int(UNCACHED_RATIO * sizes.tokens_of(window)) - needed
    return _with_known_within(context, min(max(room, MIN_CONTEXT_TOKENS), MAX_CONTEXT_TOKENS))


def within(context: MemoryContext, tokens: int) -> MemoryContext:
    """Cuts the list of keys to `tokens`, and the rest of the context to as many, for a small model."""
    room = tokens
    listed = {key: at for key, at in context.listed.items() if (room := room - _cost(key)) >= 0}
    return _with_known_within(replace(context, listed=listed), tokens)


def _with_known_within(context: MemoryContext, room: int) -> MemoryContext:
    previous = context.previous and replace(
        context.previous, text=_end(context.previous.text, int(PREVIOUS_SHARE * room))
    )
    room -= _cost(previous.text) if previous else 0
    known, spare = [], int(room * (1 - KNOWN_SHARE)) if context.other_keys else 0
    for block in context.known:
        if (tokens := _cost(_known(block))) <= room - spare:
            known.append(block)
            room -= tokens
    unshown = (each.key for each in context.known if each not in known and each.key not in context.listed)
    keys = [key for key in (*unshown, *context.other_keys) if (room := room - _cost(key)) >= 0]
    return replace(context, known=known, other_keys=keys, previous=previous)


def for_window(window: Summarize, context: MemoryContext) -> Prompt:
    material = _about(window.style) + _tagged("keys", context.listed) + _changing(window, context)
    system = _instructions("window", [message.text for message in window.messages])
    return Prompt(system, [Line("user", material)], answer_tokens(window))


def answer_tokens(window: Summarize) -> int:
    entries = 2_000 + max(60 * sizes.turns_of(window), sizes.tokens_of(window) // 4)
    return sizes.summary_characters(window) + entries


def english_instructions() -> str:
    return _read("window.en.txt")


def for_rollup(kind: RollupKind, children: Sequence[Block], style: SummaryStyle, room: int) -> Prompt:
    """The longest summaries are cut to the same length, if the prompt would be longer than `room`."""
    texts = [child.text for child in children]
    system = _instructions("rollup", texts)
    about = _about(style.model_copy(update={"guideline": clip(style.guideline, room // 4)}))
    limits = _tagged("limits", [f"summary: about {sizes.rollup_characters(kind, children)} characters"])
    room -= estimate_tokens(system + about + limits) + TAG_TOKENS + len(texts)
    longest = min(fair_share(list(map(estimate_tokens, texts)), room), CHILD_TOKENS)
    summaries = _tagged("summaries", (f"- {clip(text, longest)}" for text in texts))
    return Prompt(system, [Line("user", about + summaries + limits)], rollup_tokens(kind))


def rollup_tokens(kind: RollupKind) -> int:
    return 4 * sizes.ROLLUP_TOKENS[kind]


def _about(style: SummaryStyle) -> str:
    names = [f"user: {style.user_name}", f"character: {style.character_name}"]
    return _tagged("names", names) + _tagged("guideline", [style.guideline])


def _changing(window: Summarize, context: MemoryContext) -> str:
    known = [
        *map(_known, context.known),
        *context.other_keys,
        *(each.key for each in window.claimed if each.words),
        *(f"{each.key} ({each.status or 'ended'} later: use this key)" for each in context.endings),
    ]
    previous = [
        context.previous.text if context.previous else "",
        context.story_date and f"({context.story_date})",
    ]
    most = sizes.turns_of(window)
    limits = [f"summary: about {sizes.summary_characters(window)} characters", f"affinity_change: ±{most}"]
    return (
        _tagged("known", known)
        + _tagged("previous", filter(None, previous))
        + _tagged("chat", _transcript(window, dated=window.style.real_clock and not context.own_calendar))
        + _tagged("limits", limits)
    )


def _known(block: Block) -> str:
    marks = (
        block.status == "standing" and block.status,
        block.due and f"due {block.due}",
        block.when and (f"until {block.when}" if block.kind == "fact" else block.when),
        block.unknown_to and f"unknown to {block.unknown_to}",
    )
    about = ", ".join(mark for mark in marks if mark)
    return f"{block.key}{f' ({about})' if about else ''} = {block.text}"


def _transcript(window: Summarize, *, dated: bool) -> Iterator[str]:
    style, zone, shown = window.style, ZoneInfo(window.style.time_zone), None
    longest = fair_share([estimate_tokens(message.text) for message in window.messages], CHAT_TOKENS)
    for message in (each for each in window.messages if each.text):
        at, time = message.at.astimezone(zone), ""
        if dated and (shown is None or at.date() != shown.date() or at - shown > PAUSE):
            shown, time = at, f"[{at:%Y-%m-%d %a %H:%M}] "
        speaker = f"{style.user_name} (user)" if message.role == "user" else style.character_name
        yield f"{time}{speaker}: {one_line(clip(message.text, longest))}"


def _end(text: str, tokens: int) -> str:
    """Returns as many of the text's last sentences as fit, or else the start of the last one."""
    parts = sentences(text) or [text]
    while len(parts) > 1 and estimate_tokens(" ".join(parts)) > tokens:
        del parts[0]
    return clip(" ".join(parts), tokens)


def _cost(line: str) -> int:
    return estimate_tokens(line) + 1


def _instructions(name: str, texts: Sequence[str]) -> str:
    return _read(f"{name}.{'ko' if sizes.is_korean(texts) else 'en'}.txt")


@cache
def _read(file: str) -> str:
    return (Path(__file__).parent / "prompts" / file).read_text(encoding="utf-8")


def _tagged(tag: str, lines: Iterable[str]) -> str:
    body = "\n".join(lines).replace(f"</{tag}", f"< /{tag}")
    return f"<{tag}>\n{body}\n</{tag}>\n" if body.strip() else ""
