"""Carries what the user did to memory by hand through an export and an import."""

from collections.abc import Container, Iterator, Sequence
from typing import Annotated, Any

from pydantic import Field, TypeAdapter, ValidationError

from gieok_contracts import scenes
from gieok_contracts.memory import NARRATIVE, ROLLUPS, Change, Kind, kind_of
from gieok_contracts.numbers import NOTHING, Numbers
from gieok_gateway.base.api import TooLarge
from gieok_gateway.memory.changes import EDITABLE, new_key
from gieok_gateway.memory.schemas import BLOCK_CHARACTERS, BlockChange, Phrase
from gieok_gateway.memory.state import TimelineMemory
from gieok_gateway.story.claims import Claim, combined
from gieok_gateway.story.messages import Message, numbers_of
from gieok_runtime.ids import new_id
from gieok_runtime.problems import Invalid

MAX_EDITS, MAX_WORDS, MAX_SPANS = 10_000, 400, 1_000
MAX_MENTIONS = 500_000
"""All edits together may name this many messages and words."""

Words = Annotated[list[Annotated[int, Field(ge=0, le=0xFFFF)]], Field(max_length=MAX_WORDS)]
Spans = Annotated[list[tuple[int, int]], Field(max_length=MAX_SPANS)]


class FiledEdit(BlockChange):
    """It is a block that the user holds or, without a text, one that they deleted."""

    kind: Kind
    key: Annotated[str, Field(pattern=r"^[a-z_]+:[^\x00]{1,80}$")] | None = None
    keeps_text: bool = False
    """The text is a model's, which the user has pinned."""
    turns: int = Field(0, ge=0, le=1_000_000)
    title: Phrase | None = None
    affinity_level: int | None = Field(None, ge=1, le=5)
    messages: Spans = []
    """The block came from the messages at these indexes, as `[from, before]` pairs."""
    muted: Spans = []
    words: Words = []
    struck: Words = []


_edits = TypeAdapter[list[FiledEdit]](Annotated[list[FiledEdit], Field(max_length=MAX_EDITS, fail_fast=True)])


def read_edits(values: Any) -> list[FiledEdit]:
    try:
        edits = _edits.validate_python(values or [])
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, ("edits", *first["loc"])))
        raise Invalid(f"The header's memory edits cannot be read. {place}: {first['msg']}.") from error
    spans = (span for each in edits for span in (*each.messages, *each.muted))
    if (
        sum(abs(end - start) for start, end in spans) + sum(len(each.words + each.struck) for each in edits)
        > MAX_MENTIONS
    ):
        raise TooLarge(f"The header's memory edits may name {MAX_MENTIONS:,} messages and words in all.")
    return edits


def filed_edits(messages: Sequence[Message], memory: TimelineMemory) -> Iterator[FiledEdit]:
    indexes = {message.number: index for index, message in enumerate(messages)}

    def spans(numbers: Numbers) -> list[tuple[int, int]]:
        return list(Numbers.of(indexes[number] for number in numbers if number in indexes).spans[:MAX_SPANS])

    for key, history in memory.histories.items():
        claim = combined(memory.claims[key]) if key in memory.claims else Claim(key, NOTHING)
        block = memory.by_key.get(key)
        fields: dict[str, Any] = {"key": key}
        if block and block.edit and (claim.origin or len(block.edit.sources) == 1):
            keeps_text = block.revision.keeps_text or not block.revision.by_hand
            fields |= {name: getattr(block, name) for name in EDITABLE} | {
                "text": block.text[:BLOCK_CHARACTERS],
                "keeps_text": keeps_text,
                "turns": block.revision.turns,
                "title": block.revision.title,
                "affinity_level": block.revision.affinity_level,
            }
        elif not spans(claim.origin) or not (
            claim.struck or (block is None and any(each.by_hand and each.retired for each in history))
        ):
            continue
        elif block:  # Later talk has given the key a new value, but what was struck stays struck.
            fields = {}
        yield FiledEdit.model_validate(
            {
                "kind": history[0].kind,
                "messages": spans(claim.origin),
                "muted": spans(claim.mutes),
                "words": sorted(claim.words)[:MAX_WORDS],
                "struck": sorted(claim.struck)[:MAX_WORDS],
                **fields,
            }
        )


def imported_edits(
    edits: Sequence[FiledEdit], added: Sequence[Message], memory: TimelineMemory
) -> list[tuple[Change, Claim | None, Message]]:
    """Returns each change, its claim and the message that dates it. `added` are the file's messages.

    They leave alone what the timeline has in `memory`. There is one scene, so the user's own stays.
    """
    scene = memory.by_key.get(scenes.KEY)
    wanted = (each for each in edits if added and not (each.kind == "scene" and scene and scene.edit))
    return [_imported(each, added, memory.histories) for each in wanted]


def _imported(
    edit: FiledEdit, added: Sequence[Message], taken: Container[str]
) -> tuple[Change, Claim | None, Message]:
    def held(spans: Spans) -> list[Message]:
        return [added[index] for index in Numbers(spans) & Numbers([(0, len(added))]) if added[index].number]

    # A summary's key is the number of a window, which means nothing in another story.
    is_reusable = edit.key and kind_of(edit.key) == edit.kind and edit.kind not in (*NARRATIVE, "scene")
    key = edit.key if edit.key and is_reusable and edit.key not in taken else new_key(edit.kind, new_id())
    stating = held(edit.messages)
    origin, last = numbers_of(stating), (stating or added)[-1]
    fields = {name: value for name, value in edit.wanted().items() if name in EDITABLE}
    change = Change(
        key=key,
        kind=edit.kind,
        complete=True,
        retire=edit.text is None,
        keeps_text=edit.keeps_text,
        turns=edit.turns,
        title=edit.title,
        affinity_level=edit.affinity_level,
        told_at=last.position,
        anchor=origin if edit.kind in ROLLUPS else NOTHING,
        **fields,
    )
    mutes = numbers_of(held(edit.muted)) & origin
    lapses = edit.keeps_text and not edit.pinned
    claim = Claim(key, origin, mutes, frozenset(edit.words), frozenset(edit.struck), change.retire, lapses)
    return change, claim if origin else None, last
