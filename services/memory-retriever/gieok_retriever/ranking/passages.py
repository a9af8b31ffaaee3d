"""Ranks a timeline's passages for one query, by a weighted sum of named signals.

The first stage computes the cheap signals for every passage. The second computes the rest for the best few.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from uuid import UUID

import numpy as np

from gieok_retriever.arrays import Floats, Ints, Mask, top_k
from gieok_retriever.embedding import Embedding
from gieok_retriever.index.vectors import closest_tokens
from gieok_retriever.ranking.facts import fact_signals
from gieok_retriever.ranking.matches import Matches
from gieok_retriever.ranking.meaning import Meaning, Space

WEIGHTS = {
    "keywords": 3.0,  # The passage or its neighbours hold the query's words.
    "tags": 1.0,  # Its window's topics hold the query's words.
    "fact words": 2.0,  # So does a fact that was drawn from it.
    "fact meaning": 0.5,  # Such a fact is close to the query.
    "meaning": 0.65,  # Its own vector is close to the query's, in standard deviations.
    "commonplace": -1.5,  # It is short, and close to everything in the story.
    "tokens": 3.5,  # The passage or its neighbours have tokens close to the query's.
    "topic": 3.0,  # Passages a little further away in its session have such tokens.
    "likeness": 0.5,  # It is like the best passages, as the other parts of a long answer are.
    "speaker": 3.0,
    "date": 6.0,
    "answer": 1.3,  # It mentions a time or a name, and the query asks for one.
    "latest": 1.4,  # It is recent, and the query asks how things are now.
    "news": 0.55,  # It has words that have not come up lately.
    "statement": 0.8,  # It does not end in a question, and counts half as much again if it tells a time.
}
# Until tokens are matched, and with an embedder that has none, the neighbours' vectors stand in for them.
WITHOUT_TOKENS = {"nearby meaning": 0.7}
FIRST_STAGE = {"nearby meaning": 1.2, "length": 0.6}  # There, length also stands in for novel words.
# A passage is related to the query if any of these signals reaches its threshold.
RELATED = {"keywords": 0.1, "fact words": 0.2, "date": 0.5, "closeness": 0.05, "fact closeness": 0.2}
LEADERS = 4  # The signal "likeness" compares a passage with this many of the best.
RIVALS = 8  # The signal "latest" compares a passage with this many of the best candidates.
UNRELATED_TOKENS = 0.1  # Unrelated tokens usually have this cosine.


@dataclass(frozen=True)
class Ranking:
    """Holds the candidates of one query, best first. Each array has an entry for each."""

    places: Ints
    scores: Floats
    related: Mask
    """It marks those that have anything to do with the query. In a short story, most have not."""


class PassageRanker:
    def __init__(
        self,
        matches: Matches,
        space: Space | None,
        embeddings: Sequence[Embedding],
        nearest: Mapping[UUID, float],
        count: int,
    ) -> None:
        """Runs the first stage, which keeps `count` candidates. If the embedder failed, there is no `space`."""
        self.matches, self._timeline = matches, matches.timeline
        self._space, self._embeddings, self.nearest = space, embeddings, nearest
        self.meaning = Meaning(space, matches.query.vector(embeddings) if embeddings else None)
        signals = matches.signals | self.meaning.signals | fact_signals(matches, nearest, self.meaning)
        eligible = np.flatnonzero(self._timeline.eligible)
        self.candidates = eligible[top_k(_sum(signals, WEIGHTS | FIRST_STAGE)[eligible], count)]
        self._signals = {name: signal[self.candidates] for name, signal in signals.items()}

    def ranked(self, packed_tokens: Sequence[bytes]) -> Ranking:
        """Runs the second stage. `packed_tokens` has an entry for each of `candidates`."""
        signals = self._signals | self._novelty() | self._token_signals(packed_tokens)
        scores = _sum(signals, WEIGHTS if "tokens" in signals else WEIGHTS | WITHOUT_TOKENS)
        if self._space:
            scores += WEIGHTS["likeness"] * self._space.likeness(self.candidates, top_k(scores, LEADERS))
        order = top_k(scores, len(scores))
        related = np.any(
            [signals[name] >= least for name, least in RELATED.items() if name in signals], axis=0
        )
        return Ranking(self.candidates[order], scores[order], related[order])

    def _novelty(self) -> dict[str, Floats]:
        places = self.candidates
        fresh = self.matches.story.keywords.novel_words(places, self._timeline.rows)
        signals = {"news": np.log1p(fresh, dtype=np.float32)}
        # It counts as latest if it is newer than its rivals, however old they are.
        if self.matches.query.asks_latest:
            signals["latest"] = (places[:, None] > places[:RIVALS]).sum(axis=1, dtype=np.float32) / RIVALS
        return signals

    def _token_signals(self, packed_tokens: Sequence[bytes]) -> dict[str, Floats]:
        if not any(packed_tokens):
            return {}
        vectors, weights = self.matches.query.tokens(self._embeddings, self.matches.weights)
        if not len(weights):
            return {}
        weights /= np.linalg.norm(self.matches.weights)
        places = self.candidates
        # Each candidate is on its own topic, so each begins a run of these pairs.
        targets, sources = np.nonzero(self._timeline.on_topic(places, places[:, None]))
        runs = np.flatnonzero(np.diff(targets, prepend=-1))
        closeness = (closest_tokens(vectors, packed_tokens) - UNRELATED_TOKENS).clip(0)[sources]
        reach = self._timeline.reach(places[sources], places[targets])[:, None]
        return {
            "tokens": np.maximum.reduceat(closeness * reach, runs) @ weights,
            "topic": np.maximum.reduceat(closeness, runs) @ weights,
        }


def _sum(signals: Mapping[str, Floats], weights: Mapping[str, float]) -> Floats:
    factors = np.array([weights.get(name, 0) for name in signals], np.float32)
    total: Floats = factors @ np.array([*signals.values()])
    return total
