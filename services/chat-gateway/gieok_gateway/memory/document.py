"""Converts memory to and from one text, with a heading for each kind and a line for each block."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from hashlib import sha256
from typing import get_args

from pydantic import ValidationError

from gieok_contracts.memory import ROLLUPS, Block, Change, FirstKind, Kind
from gieok_contracts.words import Fingerprint
from gieok_gateway.memory import changes
from gieok_gateway.memory.labels import KINDS, STATUSES, Language, code_of, label
from gieok_gateway.memory.pairing import Placed, pairs
from gieok_gateway.memory.schemas import BlockDraft
from gieok_gateway.memory.state import TimelineMemory
from gieok_runtime.ids import new_id
from gieok_runtime.problems import Invalid

MAX_NEW_LINES = 500
STATUS = re.compile(r"\[([^\]\d,]+?)(?:[ ,]+(\d\S*?))?\s*\]\s*")


def write(blocks: Sequence[Block], language: Language | None = None) -> str:
    """Without a language the headings are codes, and the scene and directions show only if there are any."""
    first: tuple[Kind, ...] = get_args(FirstKind)
    later = [kind for kind in KINDS if kind not in first and any(each.kind == kind for each in blocks)]
    sections = (
        [
            f"# {label(KINDS, kind, language)}",
            *(_line(each, language) for each in blocks if each.kind == kind),
        ]
        for kind in (KINDS if language else (*later, *first))
    )
    return "\n\n".join("\n".join(lines) for lines in sections) + "\n"


def version(blocks: Sequence[Block]) -> str:
    return sha256(write(blocks).encode()).hexdigest()[:16]


def changes_to(memory: TimelineMemory, text: str, names: Fingerprint) -> list[Change]:
    """Returns the changes that make memory read as `text`."""
    gone, added = _differences(memory.blocks, list(_parse(text)))
    if len(added) > MAX_NEW_LINES:
        raise Invalid(f"One edit may add or change {MAX_NEW_LINES} lines, and this one has {len(added)}.")
    edited, found = pairs(gone, added, names), []
    for index, (draft, _) in enumerate(added):
        if block := edited.get(index):
            found += changes.edit(block, **draft.wanted())
        else:
            # An episode or an arc is made of other blocks, so a new line among them is a note.
            note = draft.model_copy(update={"kind": "fact"}) if draft.kind in ROLLUPS else draft
            found += changes.addition(memory, changes.new_key(note.kind, new_id()), note)
    kept = {each.key for each in edited.values()}
    return [*found, *(changes.retirement(block) for block, _ in gone if block.key not in kept)]


def _differences(
    blocks: Sequence[Block], drafts: Sequence[BlockDraft]
) -> tuple[list[Placed[Block]], list[Placed[BlockDraft]]]:
    """Returns the blocks that have lost their line, and the lines that are new."""
    if sum(each.kind == "scene" for each in drafts) > 1:
        raise Invalid("The scene is one line, and this text has several.")
    unmatched, added = defaultdict(list), []
    for block in blocks:
        unmatched[_content(block)].append(block)
    above: dict[Kind, str] = {}
    for draft in drafts:
        if same := unmatched[_content(draft)]:
            above[draft.kind] = same.pop(0).key
        else:
            added.append(Placed(draft, above.get(draft.kind)))
    lost, gone, above = {block.key for same in unmatched.values() for block in same}, [], {}
    for block in blocks:
        if block.key in lost:
            gone.append(Placed(block, above.get(block.kind)))
        else:
            above[block.kind] = block.key
    return gone, added


def _line(block: Block, language: Language | None) -> str:
    if block.kind == "promise":
        status = label(STATUSES, block.status or "pending", language)
        return f"- [{status}{f' {block.due}' if block.due else ''}] {block.text}"
    return f"- {block.text}"


def _content(block: Block | BlockDraft) -> tuple[Kind, str, str | None, date | None]:
    if block.kind == "promise":
        return block.kind, block.text, block.status or "pending", block.due
    return block.kind, block.text, None, None


def _parse(text: str) -> Iterator[BlockDraft]:
    kind = None
    for number, line in enumerate(map(str.strip, text.removeprefix("\ufeff").splitlines()), start=1):
        if line.startswith("#"):
            if not (kind := code_of(KINDS, line.strip("#: \t"))):
                raise Invalid(f"Line {number}: a heading must be one of {', '.join(KINDS)}.")
        elif line := re.sub(r"^[-*•](\s+|$)", "", line):
            if kind is None:
                raise Invalid(f"Line {number}: put it under a heading, such as `# fact`.")
            fields = {"kind": kind, "text": line}
            if kind == "promise" and (mark := STATUS.match(line)) and (status := code_of(STATUSES, mark[1])):
                fields |= {"text": line[mark.end() :], "status": status, "due": mark[2]}
            try:
                yield BlockDraft.model_validate(fields)
            except ValidationError as error:
                first = error.errors()[0]
                raise Invalid(f"Line {number}: {first['loc'][0]}: {first['msg']}.") from error
