"""Reads the few segments of stored conversations that a request could belong to, and has one chosen."""

import asyncio
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from uuid import UUID

from gieok_gateway.base.accounts.schemas import User
from gieok_gateway.catalog.characters.macros import Macros
from gieok_gateway.catalog.characters.schemas import CharacterDetail
from gieok_gateway.features.completions import plans, repository
from gieok_gateway.features.completions.alignment import GAP_LINES, Segment
from gieok_gateway.features.completions.plans import StorePlan
from gieok_gateway.features.completions.repository import ConversationVersion
from gieok_gateway.features.completions.transcript import ClientChat, Line
from gieok_gateway.story.messages import END
from gieok_runtime.database import Connection, Database

PROBES = 8
"""So many of the last lines are looked up, and as many again from all over the history."""
PROBE_CHARACTERS = 200
SEGMENTS = 5
INLINE_LINES = 100
"""More than these are aligned in a thread, so that other users' streams do not stall."""


@dataclass(frozen=True)
class SearchResult:
    plan: StorePlan
    source: ConversationVersion | None
    """The plan starts from this conversation, or opens a new one in its timeline."""


async def find(
    database: Database, user: User, character: CharacterDetail, transcript: ClientChat, *, fresh: bool
) -> SearchResult:
    async with database.snapshot() as db:
        latest = await repository.used_last(db, user.id, character.id)
        retracted = await repository.has_retracted(db, user.id, character.id)
        read = await _segments(db, user.id, character.id, transcript.lines, latest) if latest else []

    def decide() -> StorePlan:
        segments = (each for _, each in sorted(read, key=lambda each: each[0].last_use, reverse=True))
        macros = Macros(character.nickname or character.name, user.name)
        greetings = map(macros.fill_names, [character.greeting, *character.alternate_greetings])
        return plans.decide(transcript, segments, greetings=greetings, retracted=retracted)

    plan = decide() if len(transcript.lines) <= INLINE_LINES else await asyncio.to_thread(decide)
    if plan.rivals:
        async with database.connection() as db:
            if shared := await repository.last_shared(db, user.id, plan.rivals):
                plan = replace(plan, conversation_id=plan.rivals[0], fork_at=shared)
    if plan.conversation_id:
        return SearchResult(
            plan, next(used for used, _ in read if used.conversation_id == plan.conversation_id)
        )
    return SearchResult(plan, latest if plan.joins and not fresh else None)


async def _segments(
    db: Connection, user_id: UUID, character_id: UUID, lines: Sequence[Line], latest: ConversationVersion
) -> list[tuple[ConversationVersion, Segment]]:
    """Reads the end of the latest conversation, then the places that the rarest lines point to."""
    if not lines:
        return []
    read: list[tuple[ConversationVersion, Segment]] = []

    async def add(used: ConversationVersion, position: int, line: int) -> None:
        sizes = line + GAP_LINES, len(lines) - line + GAP_LINES
        found = await repository.segment(
            db, user_id, used.conversation_id, position, *sizes, latest=used == latest
        )
        read.append((used, found))

    await add(latest, END, len(lines))
    every = range(len(lines))[::-1]
    probed = dict.fromkeys([*every[:PROBES], *every[:: len(lines) // PROBES + 1]])
    probes = list(
        {text[:PROBE_CHARACTERS]: at for at in probed for text in (lines[at].text, lines[at].raw)}.items()
    )
    hits = await repository.hits(db, user_id, character_id, [text for text, _ in probes])
    counts = Counter(hit.text for hit in hits)
    hits.sort(key=lambda hit: hit.used.last_use, reverse=True)
    for hit in sorted(hits, key=lambda hit: (counts[hit.text], -probes[hit.text][1])):
        line = probes[hit.text][1]
        if not any(used == hit.used and _covers(each, hit.position, line, len(lines)) for used, each in read):
            await add(hit.used, hit.position, line)
            if len(read) == SEGMENTS:
                break
    return read


def _covers(segment: Segment, position: int, line: int, lines: int) -> bool:
    """True if the segment has room for all the lines, with that one at that position."""
    before = bisect_left(segment.messages, position, key=lambda each: each.position)
    return (segment.starts or before > line) and (
        segment.ends or len(segment.messages) - before > lines - line
    )
