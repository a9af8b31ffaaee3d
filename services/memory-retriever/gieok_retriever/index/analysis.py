"""Analyzes a message for the index: its passages, and the traits and terms of each."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gieok_contracts.memory import Revision
from gieok_models.excerpts import one_line, without_markup
from gieok_retriever.language.cues import traits_of
from gieok_retriever.language.passages import passages_in
from gieok_retriever.language.terms import hashes, normalize, terms_of

PASSAGE = np.dtype([("start", "<i4"), ("end", "<i4"), ("shape", "<u2"), ("traits", "<i2"), ("terms", "<i4")])
"""This is how a passage is stored. Its last field counts its terms."""
TERM_BYTES = 4
EMBEDDED_PASSAGES = 64
"""A message's later passages are found by keywords alone."""


class Analysis(NamedTuple):
    """Holds what a message's row stores beside its text."""

    traits: int
    terms: bytes
    """The hashes of all its passages' terms follow one another."""
    passages: bytes | None
    """It is None for a message that 0.1.0 stored, until the indexer gets to it."""

    def records(self) -> NDArray[np.void]:
        if self.passages is None:
            return np.array([(0, 2**31 - 1, 0, self.traits, len(self.terms) // TERM_BYTES)], PASSAGE)
        return np.frombuffer(self.passages, PASSAGE)


def analyze(text: str) -> Analysis:
    plain, records, terms, all_traits = without_markup(text), [], [], 0
    for start, end, shape in passages_in(text):
        own = terms_of(passage := searchable(plain[start:end]))
        all_traits |= (traits := traits_of(passage, own))
        records.append((start, end, shape, traits, len(own)))
        terms += own
    return Analysis(all_traits, hashes(terms).tobytes(), np.array(records, PASSAGE).tobytes())


def texts_to_embed(text: str, passages: bytes) -> list[str]:
    plain, records = without_markup(text), np.frombuffer(passages, PASSAGE)[:EMBEDDED_PASSAGES]
    return [searchable(plain[start:end]) for start, end in records[["start", "end"]].tolist()]


def searchable_text(revision: Revision) -> str:
    """A block is found by its text, and by the situations in which it matters."""
    return " ".join(filter(None, [revision.text, revision.matters_when])) if revision.text else ""


def searchable(text: str) -> str:
    return one_line(normalize(text))
