"""Ranks a timeline's messages by a weighted sum of named signals.

The first stage computes the cheap signals for every message. The second computes the rest for the best few.
"""

from collections.abc import Mapping, Sequence

import numpy as np

from gieok_contracts.recall import RecalledMessage
from gieok_retriever.arrays import Floats, Mask, top_k
from gieok_retriever.embedding import Embedding
from gieok_retriever.index.vectors import closest_tokens
from gieok_retriever.ranking import relevance
from gieok_retriever.ranking.matches import Matches

WEIGHTS = {
    "keywords": 2.5,  # The message or its neighbours hold the query's words.
    "tags": 1.0,  # Its window's topics hold the query's words.
    "meaning": 0.25,  # Its vector is close to the query's, in standard deviations.
    "tokens": 5.0,  # The message or its neighbours have tokens close to the query's.
    "topic": 3.0,  # Messages a little further away in its session have such tokens.
    "speaker": 2.5,
    "date": 4.0,
    "answer": 2.0,  # It mentions a time or a name, and the query asks for one.
    "latest": 2.0,  # It is recent, and the query asks how things are now.
    "news": 0.5,  # It has words that have not come up lately.
    "statement": 0.5,  # It says something about the speaker or a time, and does not ask.
    "opening": 0.5,  # It opens a session, where people tend to bring news.
}
# Until tokens are matched, and with an embedder that has none, the whole vector stands in for them.
WITHOUT_TOKENS = {"meaning": 0.4, "nearby meaning": 0.5}
FIRST_STAGE = {**WITHOUT_TOKENS, "length": 1.0}  # There, length also stands in for novel words.
CANDIDATES = 128
RIVALS = 8  # The signal "latest" compares a message with this many of the best candidates.
UNRELATED_TOKENS = 0.1  # Unrelated tokens usually have this cosine.


class MessageRanker:
    def __init__(self, matches: Matches, embeddings: Sequence[Embedding], limit: int) -> None:
        """Runs the first stage. `embeddings` is empty if the embedder failed."""
        self._matches, self._timeline, self._query = matches, matches.timeline, matches.query
        self._embeddings, self._limit = embeddings, limit
        cosines = self._measure_cosines()
        self.unrelated = relevance.unrelated_cosine(cosines)
        meaning = _standardized(cosines)
        signals = {**matches.signals, "meaning": meaning, "nearby meaning": self._nearby(meaning)}
        eligible = np.flatnonzero(self._timeline.eligible)
        self._places = eligible[top_k(_sum(signals, WEIGHTS | FIRST_STAGE)[eligible], max(CANDIDATES, limit))]
        self._signals = {name: signal[self._places] for name, signal in signals.items()}
        self._cosines = cosines[self._places]
        self.candidates: list[int] = self._timeline.numbers[self._places].tolist()

    def ranked(self, packed_tokens: Sequence[bytes]) -> list[RecalledMessage]:
        """Runs the second stage. `packed_tokens` has an entry for each of `candidates`, or is empty."""
        signals = self._signals | self._novelty() | self._token_signals(packed_tokens)
        scores = _sum(signals, WEIGHTS if "tokens" in signals else WEIGHTS | WITHOUT_TOKENS)
        relevant = relevance.keep_best(scores, self._relevant(signals, scores), self._query)
        return [
            RecalledMessage(
                number=self.candidates[at],
                score=float(scores[at]),
                relevant=bool(relevant[at]),
                partner=self._timeline.partner(self._places[at]),
            )
            for at in top_k(scores, self._limit)
        ]

    def _novelty(self) -> dict[str, Floats]:
        places = self._places
        fresh = self._matches.story.keywords.novel_words(places, self._timeline.rows)
        signals = {"news": np.log1p(fresh, dtype=np.float32)}
        # It counts as latest if it is newer than its rivals, however old they are.
        if self._query.asks_latest:
            signals["latest"] = (places[:, None] > places[:RIVALS]).sum(axis=1, dtype=np.float32) / RIVALS
        return signals

    def _token_signals(self, packed_tokens: Sequence[bytes]) -> dict[str, Floats]:
        if not any(packed_tokens):
            return {}
        vectors, weights = self._query.tokens(self._embeddings, self._matches.weights)
        if not len(weights):
            return {}
        weights /= np.linalg.norm(self._matches.weights)
        places = self._places
        # Each candidate is on its own topic, so each begins a run of these pairs.
        targets, sources = np.nonzero(self._timeline.on_topic(places, places[:, None]))
        runs = np.flatnonzero(np.diff(targets, prepend=-1))
        closeness = (closest_tokens(vectors, packed_tokens) - UNRELATED_TOKENS).clip(0)[sources]
        reach = self._timeline.reach(places[sources], places[targets])[:, None]
        tokens = np.maximum.reduceat(closeness * reach, runs) @ weights
        return {
            "tokens": tokens,
            "token similarity": tokens / weights.sum(),  # This has no weight, and only decides relevance.
            "topic": np.maximum.reduceat(closeness, runs) @ weights,
        }

    def _relevant(self, signals: Mapping[str, Floats], scores: Floats) -> Mask:
        query, weights = self._query, self._matches.weights
        return np.asarray(
            relevance.by_words(query, weights, self._matches.table(self._places))
            | relevance.by_meaning(query, weights, self._cosines, self.unrelated)
            | relevance.by_tokens(
                query, weights, signals.get("token similarity", np.zeros_like(scores)), scores
            )
            | (signals["date"] == 1) & query.names_only_a_date
        )

    def _measure_cosines(self) -> Floats:
        """Returns each message's cosine with the query, or NaN where there is no vector."""
        cosines, vectors = np.full(len(self._timeline), np.nan, np.float32), self._matches.story.vectors
        if self._embeddings:
            here, places = self._timeline.locate(vectors.numbers)
            cosines[places] = vectors.cosines(self._query.vector(self._embeddings))[here]
        return cosines

    def _nearby(self, meaning: Floats) -> Floats:
        places = np.flatnonzero(meaning > 1)
        nearby: Floats = self._timeline.spread(np.zeros_like(places), places, meaning[places] - 1, 1)[0]
        return nearby


def _standardized(cosines: Floats) -> Floats:
    known = cosines[~np.isnan(cosines)]
    if not len(known):
        return np.zeros_like(cosines)
    standardized: Floats = np.nan_to_num((cosines - known.mean()) / max(float(known.std()), 0.02))
    return standardized


def _sum(signals: Mapping[str, Floats], weights: Mapping[str, float]) -> Floats:
    factors = np.array([weights.get(name, 0) for name in signals], np.float32)
    total: Floats = factors @ np.array([*signals.values()])
    return total
