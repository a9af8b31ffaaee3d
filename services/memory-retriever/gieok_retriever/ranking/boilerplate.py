"""Tells boilerplate from panels that occur once, and finds the boilerplate that a query asks about."""

import re

import numpy as np

from gieok_retriever.arrays import Ints, Mask, top_k
from gieok_retriever.index.keywords import KeywordIndex
from gieok_retriever.ranking.query import Query

RECURRENCES, WITHIN_MESSAGES = 3, 12
"""Panels of one shape are boilerplate if so many messages have one, at most this far apart."""
NAMES_A_PANEL = re.compile(r"\b(?:status|stats|tracker)\b|상태 ?창|스탯|스테이터스", re.IGNORECASE)
LABEL_SHARE, LABEL_LEAD = 0.25, 3
"""A label is a word in this share of the boilerplate, and so many times as often there as in the prose."""
ANSWERS = 2


def recurring(shapes: Ints, opens_message: Mask) -> Mask:
    """Marks the passages that are boilerplate. Both arrays are in story order."""
    panels, marked = np.flatnonzero(shapes), np.zeros(len(shapes), np.bool_)
    if len(panels):
        uses, use_of = np.unique(
            (shapes[panels].astype(np.int64) << 32) + np.cumsum(opens_message)[panels], return_inverse=True
        )
        firsts = np.flatnonzero(uses[RECURRENCES - 1 :] - uses[: 1 - RECURRENCES] <= WITHIN_MESSAGES)
        marked[panels] = np.isin(use_of, firsts[:, None] + np.arange(RECURRENCES))
    return marked


def asked_about(query: Query, keywords: KeywordIndex, boilerplate: Ints, prose: Ints) -> Ints:
    """Returns the rows of boilerplate that best answer the query, if it asks about them by name or label."""
    if not query.intent.seeks or not len(boilerplate):
        return boilerplate[:0]
    hits = keywords.find(query.hashes, boilerplate)
    labels = (
        query.informative
        & (hits.frequency >= LABEL_SHARE * len(boilerplate))
        & (hits.frequency >= LABEL_LEAD * keywords.find(query.hashes, prose).frequency)
    )
    if not (labels.any() or NAMES_A_PANEL.search(query.texts[0])):
        return boilerplate[:0]
    found = np.minimum(hits.strengths, 1) > 0
    scores = np.bincount(hits.places, query.weights(hits)[hits.terms] * found, len(boilerplate))
    return boilerplate[top_k(scores.astype(np.float32), ANSWERS)]
