"""Divides a window among several calls when its model's context is small, and joins their notes."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from gieok_contracts.events import StoryMessage, Summarize
from gieok_models.context import size_of
from gieok_models.excerpts import clip, clip_middle, fair_share, split_off
from gieok_models.interface import Prompt
from gieok_models.tokens import estimate_tokens
from gieok_writer.revisions.context import MemoryContext
from gieok_writer.summaries import prompting
from gieok_writer.summaries.notes import Scene, WindowNotes

MAX_PARTS = 16
"""A window that would take more calls than this has its longest messages cut."""
MIN_CHAT_TOKENS = 300
CONTEXT_SHARE = 0.1
"""The guideline, the keys and the known blocks may each take this share of what the instructions leave."""
TIME_TOKENS = 10
LISTS = [name for name, field in WindowNotes.model_fields.items() if field.default == []]


def next_part(
    window: Summarize, context: MemoryContext, written: Sequence[WindowNotes], room: int
) -> tuple[Summarize, Prompt, list[StoryMessage]]:
    """Returns the start of `window` that fits in `room`, its prompt, and the messages that are left.

    `written` holds the notes on the parts before it.
    """
    earlier = [f"fact:{each.key}" for notes in written for each in notes.facts]
    earlier += [f"promise:{each.key}" for notes in written for each in notes.promises]
    context = replace(context, other_keys=[*dict.fromkeys([*earlier, *context.other_keys])])
    if size_of(whole := prompting.for_window(window, context)) <= room:
        return window, whole, []

    # The English instructions are shorter, and they also ask for the chat's language.
    system = whole.system
    if room - estimate_tokens(system) < 2 * MIN_CHAT_TOKENS:
        system = min(system, prompting.english_instructions(), key=estimate_tokens)
    share = max(int(CONTEXT_SHARE * (room - estimate_tokens(system))), 0)
    context = prompting.within(context, share)
    style = window.style.model_copy(update={"guideline": clip(window.style.guideline, share)})

    def part_of(messages: Sequence[StoryMessage]) -> tuple[Summarize, Prompt]:
        part = window.model_copy(update={"messages": messages, "style": style})
        return part, replace(prompting.for_window(part, context), system=system)

    chat_room = max(room - size_of(part_of([])[1]) - TIME_TOKENS, MIN_CHAT_TOKENS // 2)
    line_tokens = estimate_tokens(max(style.user_name, style.character_name, key=estimate_tokens)) + 4
    messages = _shortened(window.messages, max(MAX_PARTS - len(written), 1) * chat_room)
    taken, rest = _fitting(messages, chat_room, line_tokens + TIME_TOKENS)
    return *part_of(taken), rest


def joined(parts: Sequence[WindowNotes]) -> WindowNotes:
    """Joins the notes on a window's parts. What a later part ends or settles stays that way."""
    whole, *later = parts
    for part in later:
        settled = {_name(each.key): each.status for each in part.settled_promises}
        ended_facts, ended_directions = (
            set(map(_name, part.ended_facts)),
            set(map(_name, part.ended_directions)),
        )
        before: dict[str, Any] = dict(whole) | {
            "facts": [each for each in whole.facts if _name(each.key) not in ended_facts],
            "directions": [each for each in whole.directions if _name(each.key) not in ended_directions],
            "promises": [
                each.model_copy(update={"status": settled.get(_name(each.key), each.status)})
                for each in whole.promises
            ],
        }
        whole = whole.model_copy(
            update={name: [*before[name], *getattr(part, name)] for name in LISTS}
            | {
                "summary": f"{whole.summary} {part.summary}",
                "importance": max(whole.importance, part.importance),
                "scene": _scene_after(whole.scene, part.scene),
                "affinity_change": whole.affinity_change + part.affinity_change,
            }
        )
    return whole


def _name(key: str) -> str:
    return key.rpartition(":")[2].lower()


def _scene_after(scene: Scene | None, later: Scene | None) -> Scene | None:
    if scene and later:
        return scene.model_copy(update={name: value for name, value in later if value})
    return later or scene


def _shortened(messages: Sequence[StoryMessage], tokens: int) -> list[StoryMessage]:
    longest = max(fair_share([estimate_tokens(each.text) for each in messages], tokens), MIN_CHAT_TOKENS // 2)
    return [_saying(each, clip_middle(each.text, longest)) for each in messages]


def _fitting(
    messages: Sequence[StoryMessage], room: int, line_tokens: int
) -> tuple[list[StoryMessage], list[StoryMessage]]:
    """Takes messages while they fit. The next is split if much room is left, and goes on in the next part."""
    taken: list[StoryMessage] = []
    for index, message in enumerate(messages):
        room -= line_tokens
        if (tokens := estimate_tokens(message.text)) > room:
            if taken and room < MIN_CHAT_TOKENS // 2:
                return taken, list(messages[index:])
            start, rest = split_off(message.text, max(room, MIN_CHAT_TOKENS // 4))
            return [*taken, _saying(message, start)], [
                *([_saying(message, rest)] if rest else ()),
                *messages[index + 1 :],
            ]
        taken.append(message)
        room -= tokens
    return taken, []


def _saying(message: StoryMessage, text: str) -> StoryMessage:
    return message.model_copy(update={"text": text})
