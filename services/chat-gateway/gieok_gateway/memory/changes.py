"""Turns what a user asks for into changes. Each gives its whole block, so that it needs no model's work."""

from collections.abc import Iterator
from typing import Any
from uuid import UUID

from gieok_contracts import scenes
from gieok_contracts.memory import Block, Change
from gieok_contracts.narrative import dependencies
from gieok_contracts.numbers import Numbers
from gieok_gateway.memory.schemas import BlockDraft
from gieok_gateway.memory.state import TimelineMemory

EDITABLE = ("text", "pinned", "importance", "status", "due", "when", "unknown_to")


def edit(block: Block, **wanted: Any) -> list[Change]:
    """Returns the change that gives a block these values, or none if it has them."""
    current = {name: getattr(block, name) for name in EDITABLE}
    if (fields := current | wanted) == current:
        return []
    place = {"told_at": block.position, "anchor": _anchor(block)}
    keeps_text = fields["text"] == block.text
    return [Change(key=block.key, kind=block.kind, complete=True, keeps_text=keeps_text, **place, **fields)]


def new_key(kind: str, name: UUID) -> str:
    return scenes.KEY if kind == "scene" else f"{kind}:{name.hex[-12:]}"


def addition(memory: TimelineMemory, key: str, draft: BlockDraft) -> list[Change]:
    """There is one scene, so a new one takes its place."""
    if draft.kind == "scene" and (scene := memory.by_key.get(key)):
        return edit(scene, **draft.wanted())
    if draft.kind != "scene" and key in memory.histories:  # The request is a repeat.
        return []
    return [Change(key=key, kind=draft.kind, complete=True, **draft.wanted())]


def retirement(block: Block) -> Change:
    return Change(key=block.key, kind=block.kind, retire=True, anchor=_anchor(block))


def deletion(memory: TimelineMemory, block: Block) -> Iterator[Change]:
    """Deletes a block and the unpinned blocks inside it, which would otherwise take its place."""
    yield retirement(block)
    for child in memory.children.get(block.key, ()):
        if not child.pinned:
            yield from deletion(memory, child)


def _anchor(block: Block) -> Numbers:
    """Returns the part of the story that a block tells. After a repair, only its last edit has that."""
    return dependencies(block) | block.revision.anchor
