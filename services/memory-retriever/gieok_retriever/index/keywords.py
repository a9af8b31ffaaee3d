"""BM25 over documents that only grow in number. Frequencies count the documents that a query may see."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from gieok_retriever.arrays import Floats, Ints, Mask, Terms

SATURATION, LENGTH_DAMPING = 0.6, 0.2  # chat messages are short, and a long one is not the worse for it
FRESH_AFTER = 200  # documents without a word, after which it is news again
UNSEEN_DOCUMENTS = 100  # in a story of four messages, a word that two of them use is still rare
POSTING_BYTES, DOCUMENT_BYTES = 17, 50


@dataclass(frozen=True)
class Hits:
    """Where a query's terms occur. The last three arrays have an entry for each term in each document."""

    frequency: Ints
    rarity: Floats
    terms: Ints
    places: Ints
    strengths: Floats

    def sums(self, weights: Floats, size: int) -> Floats:
        return np.bincount(self.places, weights[self.terms] * self.strengths, size).astype(np.float32)

    def table(self, places: Ints) -> Floats:
        """The strengths at a few places, with a row for each term."""
        wanted = np.flatnonzero(np.isin(self.places, places))
        some, columns = np.nonzero(self.places[wanted, None] == places)
        hits = wanted[some]
        table = np.zeros((len(self.rarity), len(places)), np.float32)
        table[self.terms[hits], columns] = self.strengths[hits]
        return table


@dataclass(frozen=True)
class Keywords:
    """Postings, sorted by term."""

    terms: Terms = field(default_factory=lambda: np.zeros(0, np.uint32))
    rows: Ints = field(default_factory=lambda: np.zeros(0, np.int32))
    counts: Floats = field(default_factory=lambda: np.zeros(0, np.float32))
    lengths: Floats = field(default_factory=lambda: np.zeros(0, np.float32))
    """In words, by row."""
    documents: tuple[bytes, ...] = ()

    @property
    def nbytes(self) -> int:
        return POSTING_BYTES * len(self.terms) + DOCUMENT_BYTES * len(self.documents)

    def plus(self, documents: Sequence[bytes]) -> Keywords:
        if not documents:
            return self
        terms = _terms_in(documents)
        owners = np.repeat(np.arange(len(documents)), [len(document) // 4 for document in documents])
        lengths = np.bincount(owners[_are_words(terms)], minlength=len(documents))
        pairs, counts = np.unique(
            terms.astype(np.uint64) << 32 | owners.astype(np.uint64), return_counts=True
        )
        terms = (pairs >> 32).astype(np.uint32)
        at = np.searchsorted(self.terms, terms, side="right")
        return Keywords(
            np.insert(self.terms, at, terms),
            np.insert(self.rows, at, pairs.astype(np.int32) + len(self.lengths)),
            np.insert(self.counts, at, counts),
            np.concatenate([self.lengths, lengths], dtype=np.float32),
            self.documents + tuple(documents),
        )

    def find(self, wanted: Terms, visible: Ints) -> Hits:
        """`visible` lists the rows that count. A place is an index into it."""
        terms, places, postings = self._occurrences(wanted, visible)
        lengths, counts = self.lengths[visible], self.counts[postings]
        usual = (lengths.sum() + 1) / (len(visible) + 1)
        damping = SATURATION * (1 - LENGTH_DAMPING + LENGTH_DAMPING * lengths[places] / usual)
        frequency = np.bincount(terms, minlength=len(wanted))
        rarity = np.log((len(visible) + UNSEEN_DOCUMENTS) / (frequency + 0.5), dtype=np.float32)
        return Hits(frequency, rarity, terms, places, counts * (SATURATION + 1) / (counts + damping))

    def fresh_words(self, places: Ints, visible: Ints) -> Ints:
        """For each of `places`, how many of its uncommon words no document shortly before it has used."""
        own = _terms_in([self.documents[row] for row in visible[places].tolist()])
        words = np.unique(own[_are_words(own)])
        most, hidden = 20 + len(visible) // 100, len(self.documents) - len(visible)
        words = words[_runs(self.terms, words)[1] <= most + hidden]
        terms, found, _ = self._occurrences(words, visible)
        stride = len(visible) + FRESH_AFTER
        uses = np.sort((terms * stride + found)[np.bincount(terms)[terms] <= most])
        fresh = uses[np.diff(uses, prepend=-stride) > FRESH_AFTER] % stride
        return np.bincount(fresh, minlength=len(visible))[places]

    def _occurrences(self, wanted: Terms, visible: Ints) -> tuple[Ints, Ints, Ints]:
        """For each wanted term in each visible document: which term, the place, and the posting."""
        starts, sizes = _runs(self.terms, wanted)
        terms = np.repeat(np.arange(len(wanted)), sizes)
        postings = np.arange(len(terms)) + (starts - np.cumsum(sizes) + sizes)[terms]
        place_of = np.full(len(self.documents), -1)
        place_of[visible] = np.arange(len(visible))
        places = place_of.take(self.rows[postings])
        seen = places >= 0
        return terms[seen], places[seen], postings[seen]


def _terms_in(documents: Sequence[bytes]) -> Terms:
    return np.frombuffer(b"".join(documents), "<u4")


def _runs(ordered: Terms, wanted: Terms) -> tuple[Ints, Ints]:
    starts = np.searchsorted(ordered, wanted)
    return starts, np.searchsorted(ordered, wanted, side="right") - starts


def _are_words(terms: Terms) -> Mask:
    return np.asarray(terms & 1 == 0)
