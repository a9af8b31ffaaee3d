"""Chooses the earlier memory that a model sees with a window: enough to reuse keys and continue the story."""

from collections.abc import Sequence
from dataclasses import dataclass

from gieok_contracts.events import Summarize
from gieok_contracts.memory import Block
from gieok_models.excerpts import bigrams
from gieok_models.tokens import estimate_tokens
from gieok_runtime.database import Connection
from gieok_writer.revisions import repository
from gieok_writer.revisions.repository import Candidate
from gieok_writer.revisions.view import TimelineView

CANDIDATES = 1_000
FACT_TOKENS = 1_500
MAX_PER_KIND = 30


@dataclass(frozen=True)
class MemoryContext:
    previous: str | None
    known: Sequence[Block]
    bare_keys: Sequence[str]
    """The model sees these keys without their text, which comes later in the story or is being repaired."""

    def without_text(self) -> MemoryContext:
        return MemoryContext(None, (), [*(block.key for block in self.known), *self.bare_keys])


async def load_context(db: Connection, view: TimelineView, window: Summarize) -> MemoryContext:
    start = window.messages[0].position
    keys = select_keys(await repository.candidates(db, view, CANDIDATES), window)
    found = await repository.blocks(db, view, [*keys, *await repository.detail_before(db, view, start)])
    entries = [each for each in found if each.kind != "detail" and each.status in (None, "pending")]
    promises = [each for each in entries if each.kind == "promise"][-MAX_PER_KIND:]
    entries = [*(each for each in entries if each.kind != "promise"), *promises]
    known = [each for each in entries if each.position < start or not each.sources]
    bare = {each.key for each in entries} | set(await repository.corrected_keys(db, view, window.quoted))
    previous = next((each.text for each in found if each.kind == "detail"), None)
    return MemoryContext(previous, known, sorted(bare - {each.key for each in known}))


def select_keys(candidates: Sequence[Candidate], window: Summarize) -> list[str]:
    """Chooses the entries to show. If the facts do not all fit, those that resemble the window come first."""
    newest = list({each.key: each for each in reversed(candidates)}.values())[::-1]
    keys = [
        each.key
        for kind, count in (
            ("profile", MAX_PER_KIND),
            ("speech", MAX_PER_KIND),
            ("promise", 5 * MAX_PER_KIND),
        )
        for each in [each for each in newest if each.kind == kind][:count]
    ]
    said = bigrams(" ".join(message.text for message in window.messages))

    def similarity(fact: Candidate) -> float:
        pairs = bigrams(fact.text)
        return len(pairs & said) / (len(pairs) + 1) + fact.importance / 50

    room = FACT_TOKENS
    for fact in sorted((each for each in newest if each.kind == "fact"), key=similarity, reverse=True):
        if (room := room - estimate_tokens(fact.key + fact.text)) < 0:
            break
        keys.append(fact.key)
    return keys
