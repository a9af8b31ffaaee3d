"""Weighs how strongly each part of a message calls for the past. That is its *pull*.

A part whose pull is 5 may have its five best messages quoted. How well they match cannot decide that,
because in a long story something matches any stage direction. So it is mostly the wording that counts.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from gieok_retriever.arrays import Floats, Ints, Mask
from gieok_retriever.index.keywords import Hits, KeywordIndex, rarity
from gieok_retriever.index.memory import VisibleMemory
from gieok_retriever.index.story import StoryIndex
from gieok_retriever.language.intents import RECOUNTS, Intent
from gieok_retriever.language.markers import ASKS_OPENLY
from gieok_retriever.ranking.query import Query
from gieok_retriever.ranking.timeline import TimelinePassages

# Each point doubles the pull.
BASE_POINTS = {Intent.REMARKS: -3.0, Intent.WONDERS: -3.5, Intent.ASKS: -2.25, Intent.LOOKS_BACK: 0.5}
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
MAX_WORDS, MAX_ECHO, MAX_PULL = 5, 2, 48
ENOUGH_ECHO = 2 / 3
"""A part with this much echo may bring one message, whatever its wording."""
WEIGHED_PARTS, SEARCHED_PARTS = 12, 3


class Cue(NamedTuple):
    query: Query
    pull: float
    only_echoes: bool = False
    """True if its wording calls for nothing, so that only a striking match is quoted."""


def cues_among(
    queries: Sequence[Query], story: StoryIndex, timeline: TimelinePassages, visible: VisibleMemory
) -> list[Cue]:
    """Returns the queries that are worth a search, the strongest first.

    There is always one, and at most one that only echoes.
    """
    if len(queries) > WEIGHED_PARTS:
        queries = _likeliest(queries, story.keywords, timeline)
    weighed = [_weigh(each, story, timeline, visible) for each in queries]
    # Of two equal parts, the later is more likely what the reply will take up.
    first, *others = sorted(weighed, key=_strength)[::-1]
    cues = [first]
    for cue in others:
        if cue.pull >= 1 and not (cue.only_echoes and any(each.only_echoes for each in cues)):
            cues.append(cue)
    return cues[:SEARCHED_PARTS]


def _weigh(query: Query, story: StoryIndex, timeline: TimelinePassages, visible: VisibleMemory) -> Cue:
    if query.names_only_a_date:
        return Cue(query, MAX_PULL)
    hits = story.keywords.find(query.hashes, timeline.rows)
    rarities = _rarities(query, hits.frequency, len(timeline))
    if not (rarities.any() or (query.names_a_speaker and query.intent.seeks)):
        return Cue(query, 0)
    in_memory = story.memory.keywords.find(query.hashes, visible.rows)
    echo = max(_echo(rarities, hits, timeline.eligible), _echo(rarities, in_memory, visible.is_statement))
    return _cue(query, echo)


def _cue(query: Query, echo: float) -> Cue:
    pull = 0 if query.narrates else min(2 ** _points(query, min(echo, MAX_ECHO)), MAX_PULL)
    if pull >= 1:
        return Cue(query, pull)
    # This passes 1 at `ENOUGH_ECHO`, and never reaches 2.
    return Cue(query, max(pull, 2 * echo / (echo + ENOUGH_ECHO)), only_echoes=True)


def _strength(cue: Cue) -> tuple[bool, float]:
    return cue.pull >= 1 and not cue.only_echoes, cue.pull


def _points(query: Query, echo: float) -> float:
    asks, text = query.intent.seeks, query.texts[0]
    words = query.informative[: None if query.about_past else query.own_terms].sum()
    features = {
        "words": min(int(words), MAX_WORDS),
        "echo": echo,
        "personal": bool(query.speaker),
        "named": asks and query.names_a_speaker,
        "open": asks and bool(ASKS_OPENLY.search(text)),
        "advice": query.asks_advice,
        "recounts": not asks and bool(RECOUNTS.search(text)),
        "vague": query.vagueness / 2 if query.points_back else query.vagueness,
    }
    return BASE_POINTS[query.intent] + sum(POINTS[name] * value for name, value in features.items())


def _echo(rarities: Floats, hits: Hits, counted: Mask) -> float:
    """Adds up the rarity of the words that each text shares with the query, and returns the highest sum."""
    return float(np.bincount(hits.places, rarities[hits.terms] * counted[hits.places]).max(initial=0))


def _rarities(query: Query, frequency: Ints, passages: int) -> Floats:
    """A pair of syllables stands in for a word that the analyzer read otherwise when it was first said."""
    unseen = {
        term.form
        for term, lost in zip(query.terms, query.informative & (frequency == 0), strict=True)
        if lost
    }
    stands_in = np.array([term.fragment and term.form in unseen for term in query.terms], np.bool_)
    return rarity(frequency, passages) * (query.informative | stands_in)


def _likeliest(queries: Sequence[Query], keywords: KeywordIndex, timeline: TimelinePassages) -> list[Query]:
    """Picks from a long post with one look at the index. A part's two rarest words stand for its echo."""
    terms, term_of = np.unique(np.concatenate([each.hashes for each in queries]), return_inverse=True)
    frequency = keywords.find(terms, timeline.rows).frequency[term_of]
    edges = np.cumsum([len(each.hashes) for each in queries[:-1]])
    guesses = []
    for query, own in zip(queries, np.split(frequency, edges), strict=True):
        found = _rarities(query, own, len(timeline)) * (own > 0)
        guesses.append(_strength(_cue(query, float(np.sort(found)[-2:].sum()) / 2)))
    best = sorted(range(len(queries)), key=guesses.__getitem__)[-WEIGHED_PARTS:]
    return [queries[at] for at in sorted(best)]
