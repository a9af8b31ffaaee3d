"""Tells boilerplate from panels that occur once, and finds the boilerplate that a query asks about."""

import re
from itertools import compress

import numpy as np

from gieok_retriever.arrays import Ints, Mask, top_k
from gieok_retriever.index.keywords import KeywordIndex
from gieok_retriever.language.intents import Intent
from gieok_retriever.language.markers import ASKS_OPENLY
from gieok_retriever.language.panels import as_label
from gieok_retriever.language.terms import hashes
from gieok_retriever.ranking.query import Query

RECURRENCES, WITHIN_MESSAGES = 3, 12
"""Panels of one shape are boilerplate if so many messages have one, at most this far apart."""
NAMES_A_PANEL = re.compile(
    r"\b(?:status (?:window|block|bar)|stats|tracker|inner thoughts)\b|상태 ?창|스탯|속마음", re.IGNORECASE
)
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


def asked_about(query: Query, keywords: KeywordIndex, boilerplate: Ints) -> Ints:
    """Returns the rows of boilerplate that best answer the query, if it asks about them by name or label."""
    asks = query.intent == Intent.LOOKS_BACK or (query.intent.seeks and ASKS_OPENLY.search(query.texts[0]))
    if not (asks and len(boilerplate)) or query.asks_advice:
        return boilerplate[:0]
    labels = hashes(map(as_label, compress(query.terms[: query.own_terms], query.informative)))
    if not (keywords.find(labels, boilerplate).frequency.any() or NAMES_A_PANEL.search(query.texts[0])):
        return boilerplate[:0]
    hits = keywords.find(query.hashes, boilerplate)
    # Their lengths are left out, so that of two with the same words the newer wins.
    scores = np.bincount(hits.places, query.weights(hits)[hits.terms], len(boilerplate)).astype(np.float32)
    return boilerplate[top_k(scores, min(ANSWERS, int(np.count_nonzero(scores))))]
