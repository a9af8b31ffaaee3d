"""Decides whether a match is good enough for a prompt. Ranks are relative, but thresholds are absolute."""

from dataclasses import dataclass

import numpy as np

from gieok_retriever.arrays import Floats, Mask, top_k
from gieok_retriever.ranking.query import Query

# This is the IDF of a word in every seventh message, which is a habit of the story and no subject.
COMMON_IDF = 2.0


@dataclass(frozen=True)
class Thresholds:
    evidence: float
    """The words found must exceed `COMMON_IDF` by this much in total."""
    coverage: float
    """Those words must hold this share of the query's weight."""
    cosine: float
    """A vector must lie this share of the way from an unrelated text to the query itself."""
    token_similarity: float
    """The closest tokens must exceed the usual cosine by this much on average."""
    margin: float
    """A message's score may lie this far behind the best relevant one."""
    limit: int


QUESTION = Thresholds(evidence=0.5, coverage=0.25, cosine=0.45, token_similarity=0.3, margin=4, limit=12)
REMARK = Thresholds(evidence=1.5, coverage=0.4, cosine=0.7, token_similarity=0.6, margin=2, limit=3)


def by_words(query: Query, weights: Floats, found: Floats) -> Mask:
    """Marks the texts that hold enough of the query's rare words.

    `found` says how strongly each text holds each term, with a row for each term and a column for each text.
    """
    thresholds, informative = _thresholds(query), weights * query.informative
    covered = informative @ found >= thresholds.coverage * np.linalg.norm(informative)
    return np.asarray(covered & ((informative - COMMON_IDF).clip(0) @ found >= thresholds.evidence))


def by_meaning(query: Query, weights: Floats, cosines: Floats, unrelated: float) -> Mask:
    """Marks the texts whose vector is close enough.

    Each embedder has a scale of its own, so the cosine of an `unrelated` text is measured on the story.
    """
    return (cosines - unrelated >= _thresholds(query).cosine * (1 - unrelated)) & _has_subject(query, weights)


def by_tokens(query: Query, weights: Floats, token_similarity: Floats, scores: Floats) -> Mask:
    """Marks the messages whose tokens are similar enough.

    The best message has a lower threshold, because a paraphrase often ranks first with little similarity.
    """
    threshold = _thresholds(query).token_similarity * np.where(scores == scores.max(initial=-np.inf), 0.6, 1)
    return (token_similarity >= threshold) & _has_subject(query, weights)


def keep_best(scores: Floats, relevant: Mask, query: Query) -> Mask:
    """Keeps the best few of the relevant messages."""
    thresholds, places = _thresholds(query), np.flatnonzero(relevant)
    kept = np.zeros_like(relevant)
    kept[places[top_k(scores[places], thresholds.limit)]] = True
    kept &= scores >= scores[places].max(initial=-np.inf) - thresholds.margin
    return kept


def unrelated_cosine(cosines: Floats) -> float:
    known = cosines[~np.isnan(cosines)]
    return float(np.partition(known, len(known) // 4)[len(known) // 4]) if len(known) else 0


def _has_subject(query: Query, weights: Floats) -> bool:
    return bool((weights * query.informative - COMMON_IDF).clip(0).sum() >= _thresholds(query).evidence)


def _thresholds(query: Query) -> Thresholds:
    return QUESTION if query.about_past or (query.is_question and query.speaker) else REMARK
