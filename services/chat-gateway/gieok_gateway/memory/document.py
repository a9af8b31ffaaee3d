"""Converts memory to and from one text, with a heading for each kind and a line for each block."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from hashlib import sha256
from typing import get_args

from pydantic import ValidationError

from gieok_contracts.memory import Block, Change, Kind
from gieok_gateway.memory.schemas import BlockDraft
from gieok_models.excerpts import bigrams
from gieok_runtime.problems import Invalid

KINDS: tuple[Kind, ...] = get_args(Kind)
MAX_NEW_LINES = 500
EDIT_SIMILARITY = 0.4
"""A new line counts as an edit of a removed one if the two are at least this similar."""
MAX_COMPARISONS = 20_000
"""Past this many pairs the text was rewritten, not edited, and lines are not paired."""
STATUS = re.compile(r"\[(pending|kept|cancelled)(?:[ ,]+(\S+?))?\s*\]\s*", re.IGNORECASE)


def write(blocks: Sequence[Block]) -> str:
    sections = ([f"# {kind}", *(_line(each) for each in blocks if each.kind == kind)] for kind in KINDS)
    return "\n\n".join("\n".join(lines) for lines in sections) + "\n"


def version(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:16]


def changes(blocks: Sequence[Block], text: str) -> list[Change]:
    """Returns the changes that make `blocks` read as `text`."""
    unmatched = defaultdict(list)
    for block in blocks:
        unmatched[_content(block)].append(block)
    added = []
    for draft in _parse(text):
        if same := unmatched[_content(draft)]:
            same.pop(0)
        else:
            added.append(draft)
    if len(added) > MAX_NEW_LINES:
        raise Invalid(f"One edit may add or change {MAX_NEW_LINES} lines, and this one has {len(added)}.")

    gone = {block.key: (block, bigrams(block.text)) for same in unmatched.values() for block in same}
    found, editable = [], gone if len(gone) * len(added) <= MAX_COMPARISONS else {}
    for draft in added:
        pairs = bigrams(draft.text)
        alike = [
            (_similarity(pairs, its), key)
            for key, (block, its) in editable.items()
            if block.kind == draft.kind
        ]
        similarity, key = max(alike, default=(0, ""))
        old = gone.pop(key)[0] if similarity >= EDIT_SIMILARITY else None
        fields = draft.model_dump(exclude={"text"} if old and old.text == draft.text else None)
        found.append(Change(key=old.key if old else None, **fields))
    return [*found, *(Change(key=key, kind=block.kind, retire=True) for key, (block, _) in gone.items())]


def _line(block: Block) -> str:
    if block.kind == "promise":
        return f"- [{block.status or 'pending'}{f' {block.due}' if block.due else ''}] {block.text}"
    return f"- {block.text}"


def _content(block: Block | BlockDraft) -> tuple[Kind, str, str | None, date | None]:
    if block.kind == "promise":
        return block.kind, block.text, block.status or "pending", block.due
    return block.kind, block.text, None, None


def _similarity(one: set[str], other: set[str]) -> float:
    return len(one & other) / max(len(one | other), 1)


def _parse(text: str) -> Iterator[BlockDraft]:
    kind = None
    for number, line in enumerate(map(str.strip, text.removeprefix("\ufeff").splitlines()), start=1):
        if line.startswith("#"):
            kind = line.strip("#: \t").lower().replace(" ", "_")
            if kind not in KINDS:
                raise Invalid(f"Line {number}: a heading must be one of {', '.join(KINDS)}.")
        elif line := re.sub(r"^[-*•](\s+|$)", "", line):
            if kind is None:
                raise Invalid(f"Line {number}: put it under a heading, such as `# fact`.")
            fields = {"kind": kind, "text": line}
            if kind == "promise" and (status := STATUS.match(line)):
                fields |= {"text": line[status.end() :], "status": status[1].lower(), "due": status[2]}
            try:
                yield BlockDraft.model_validate(fields)
            except ValidationError as error:
                first = error.errors()[0]
                raise Invalid(f"Line {number}: {first['loc'][0]}: {first['msg']}.") from error
