"""Loads the earlier memory that bears on a window: enough to reuse keys and continue the story."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from math import sqrt

from gieok_contracts import scenes, words
from gieok_contracts.events import Summarize
from gieok_contracts.memory import OPEN, Block, Revision
from gieok_contracts.words import Fingerprint
from gieok_runtime.database import Connection
from gieok_writer.revisions import repository
from gieok_writer.revisions.view import TimelineView

CANDIDATES = 1_000
LISTED_KEYS = 80
"""Every call lists the story's first keys. The list only grows at its end, so that providers cache it."""
MAX_RELEVANT, MAX_PROMISES = 60, 30
PROMISE_RELEVANCE = 0.4
"""The newest pending promise counts as this relevant, since a window can settle it in other words."""


@dataclass(frozen=True)
class MemoryContext:
    names: Fingerprint = frozenset()
    """These words are the names of the user and the character."""
    listed: Mapping[str, int] = field(default_factory=dict)
    """Each of the story's first keys maps to the position at which it joined the list."""
    known: Sequence[Block] = ()
    """The window bears on these blocks. The most relevant comes first."""
    other_keys: Sequence[str] = ()
    """These are not listed, and are shown without their text. The most relevant comes first."""
    previous: Block | None = None
    own_calendar: bool = False
    story_date: str = ""
    endings: Sequence[Revision] = ()
    """Later windows settled or retired these keys, whose text a repair has yet to find again."""
    taken: Mapping[str, str] = field(default_factory=dict)
    """Each key in use maps to its latest text."""
    uses: Counter[int] = field(default_factory=Counter)
    """It counts the blocks that use each word."""

    def without_text(self) -> MemoryContext:
        unlisted = (block.key for block in self.known if block.key not in self.listed)
        return replace(self, known=(), other_keys=[*unlisted, *self.other_keys], previous=None, story_date="")


async def load_context(db: Connection, view: TimelineView, window: Summarize) -> MemoryContext:
    start, names = (
        window.messages[0].position,
        words.of_names(window.style.user_name, window.style.character_name),
    )
    taken = await repository.latest_texts(db, view, CANDIDATES)
    prints = {
        key: words.fingerprint(f"{key.partition(':')[2]} {text}") - names for key, text in taken.items()
    }
    uses = Counter(word for each in prints.values() for word in each)
    said = words.together(words.fingerprint(message.text) for message in window.messages)
    relevance = {key: _relevance(each, said, uses) for key, each in prints.items()}
    relevant = sorted(filter(relevance.__getitem__, taken), key=relevance.__getitem__, reverse=True)[
        :MAX_RELEVANT
    ]
    promises = [key for key in taken if key.startswith("promise:")][: 5 * MAX_PROMISES]
    wanted = [*relevant, *promises, scenes.KEY, *await repository.detail_before(db, view, start)]
    found = await repository.blocks(db, view, wanted)

    entries = [each for each in found if each.key in taken and each.status in (None, *OPEN)]
    for age, promise in enumerate(
        [each for each in reversed(entries) if each.status == "pending"][:MAX_PROMISES]
    ):
        relevance[promise.key] += PROMISE_RELEVANCE / (1 + age / 5)
    entries = sorted((each for each in entries if relevance[each.key]), key=lambda each: -relevance[each.key])
    known = [each for each in entries if each.position < start or not each.sources]
    listed = await repository.first_keys(db, view, start, LISTED_KEYS)
    settled = {each.key for each in found if each.status not in (None, *OPEN)}
    shown = {*listed, *settled, *(each.key for each in known)}
    scene = next((each for each in found if each.kind == "scene"), None)
    return MemoryContext(
        names,
        listed,
        known,
        [key for key in dict.fromkeys([*(each.key for each in entries), *taken]) if key not in shown],
        next((each for each in found if each.kind == "detail"), None),
        bool(scene and scene.has_calendar),
        scenes.parts(scene.text).get(scenes.DATE, "") if scene and scene.position < start else "",
        await repository.endings_after(db, view, window.messages[-1].position),
        taken,
        uses,
    )


def _relevance(block: Fingerprint, said: Fingerprint, uses: Counter[int]) -> float:
    """A shared word counts for less the more blocks use it, and the longer this one is."""
    return sum(1 / uses[word] for word in block & said) / sqrt(len(block) + 1)
