"""Weighs how strongly each part of a message calls for the past. That is its *pull*.

A part whose pull is 5 may have its five best messages quoted. How well they match cannot decide that,
because in a long story something matches any stage direction. So it is mostly the wording that counts.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from gieok_retriever.arrays import Floats, Ints, Mask, top_k
from gieok_retriever.index.keywords import Hits, KeywordIndex, rarity
from gieok_retriever.index.memory import VisibleMemory
from gieok_retriever.index.story import StoryIndex
from gieok_retriever.language.cues import ASKS_OPENLY
from gieok_retriever.language.intents import RECOUNTS, Intent
from gieok_retriever.ranking.query import Query
from gieok_retriever.ranking.timeline import TimelinePassages

# Each point doubles the pull.
BASE_POINTS = {
    Intent.NARRATES: -1.0,
    Intent.REMARKS: -3.0,
    Intent.WONDERS: -3.5,
    Intent.ASKS: -2.25,
    Intent.LOOKS_BACK: 0.5,
}
POINTS = {
    "words": 0.8,  # This is for each word with a subject, up to `MAX_WORDS`.
    "echo": 1.5,  # This is for each word that an old passage or a fact shares with it, by its rarity.
    "personal": 1.0,  # It is about one of the speakers.
    "named": 4.0,  # It asks about one of them by name.
    "open": 1.5,  # It asks what, who, where or when.
    "advice": 2.0,  # It asks for advice, which a need stated long ago may bear on.
    "recounts": 1.75,  # It is a remark on something past, or on something that happens again.
    "vague": -2.0,  # It says little. That counts half if it points at what was just said.
}
MAX_WORDS, MAX_ECHO = 5, 2
MAX_PULL = 48
WEIGHED_PARTS, SEARCHED_PARTS = 12, 3


class Cue(NamedTuple):
    query: Query
    pull: float


def cues_among(
    queries: Sequence[Query], story: StoryIndex, timeline: TimelinePassages, visible: VisibleMemory
) -> list[Cue]:
    """Returns the queries that are worth a search, the strongest first. There is always one.

    At most one of them narrates.
    """
    if len(queries) > WEIGHED_PARTS:
        queries = _likeliest(queries, story.keywords, timeline)
    weighed = [Cue(each, _pull(each, story, timeline, visible)) for each in queries]
    # Of two equal parts, the later is more likely what the reply will take up.
    first, *others = sorted(reversed(weighed), key=lambda cue: -cue.pull)
    cues = [first]
    for cue in others:
        if cue.pull >= 1 and not (cue.query.narrates and any(each.query.narrates for each in cues)):
            cues.append(cue)
    return cues[:SEARCHED_PARTS]


def _features(query: Query, echo: float) -> dict[str, float]:
    if query.narrates:
        return {"echo": min(echo, MAX_ECHO)}
    asks, text = query.intent.seeks, query.texts[0]
    return {
        "words": min(
            int(query.informative[: None if query.about_past else query.own_terms].sum()), MAX_WORDS
        ),
        "echo": min(echo, MAX_ECHO),
        "personal": bool(query.speaker),
        "named": asks and query.names_a_speaker,
        "open": asks and bool(ASKS_OPENLY.search(text)),
        "advice": query.asks_advice,
        "recounts": query.intent == Intent.REMARKS and bool(RECOUNTS.search(text)),
        "vague": query.vagueness / 2 if query.points_back else query.vagueness,
    }


def _points(query: Query, echo: float) -> float:
    return BASE_POINTS[query.intent] + sum(
        POINTS[name] * value for name, value in _features(query, echo).items()
    )


def _pull(query: Query, story: StoryIndex, timeline: TimelinePassages, visible: VisibleMemory) -> float:
    if query.names_only_a_date:
        return MAX_PULL
    hits = story.keywords.find(query.hashes, timeline.rows)
    rarities = _rarities(query, hits.frequency, len(timeline))
    if not (rarities.any() or (query.names_a_speaker and query.intent.seeks)):
        return 0
    in_memory = story.memory.keywords.find(query.hashes, visible.rows)
    echo = max(_echo(rarities, hits, timeline.eligible), _echo(rarities, in_memory, visible.is_statement))
    pull = 2 ** _points(query, echo)
    # Narration stays below 2, so it brings one message at most.
    return float(2 * pull / (1 + pull) if query.narrates else min(pull, MAX_PULL))


def _echo(rarities: Floats, hits: Hits, counted: Mask) -> float:
    """Adds up the rarity of the words that each text shares with the query, and returns the highest sum."""
    return float(np.bincount(hits.places, rarities[hits.terms] * counted[hits.places]).max(initial=0))


def _rarities(query: Query, frequency: Ints, passages: int) -> Floats:
    return rarity(frequency, passages) * query.informative


def _likeliest(queries: Sequence[Query], keywords: KeywordIndex, timeline: TimelinePassages) -> list[Query]:
    """Picks from a long post with one look at the index, as if each part's two rarest words stood together."""
    terms, term_of = np.unique(np.concatenate([each.hashes for each in queries]), return_inverse=True)
    frequency = keywords.find(terms, timeline.rows).frequency[term_of]
    points = []
    for query, own in zip(
        queries, np.split(frequency, np.cumsum([len(each.hashes) for each in queries[:-1]])), strict=True
    ):
        found = _rarities(query, own, len(timeline)) * (own > 0)
        points.append(_points(query, float(np.sort(found)[-2:].sum()) / 2))
    return [queries[at] for at in np.sort(top_k(np.array(points, np.float32), WEIGHED_PARTS))]
