"""Scores documents with BM25. Documents are only ever added, and frequencies count only the visible ones."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from gieok_retriever.arrays import Floats, Ints, Mask, Terms

# Both are low, because chat messages are short and a long one is no worse a match.
BM25_K1, BM25_B = 0.6, 0.2
NOVEL_AFTER = 200  # A word is novel again after this many documents without it.
# These are added to the count, so that a word in two of a story's four messages is still rare.
PRIOR_DOCUMENTS = 100
COMMON_IDF = 2.0  # A word in every seventh document has this.
POSTING_BYTES, DOCUMENT_BYTES = 17, 50


@dataclass(frozen=True)
class Hits:
    """Lists where a query's terms occur. The last three arrays have an entry per term and document."""

    frequency: Ints
    idf: Floats
    terms: Ints
    places: Ints
    strengths: Floats

    def sums(self, weights: Floats, size: int) -> Floats:
        return np.bincount(self.places, weights[self.terms] * self.strengths, size).astype(np.float32)


@dataclass(frozen=True)
class KeywordIndex:
    """Holds an inverted index, with its postings sorted by term."""

    terms: Terms = field(default_factory=lambda: np.zeros(0, np.uint32))
    rows: Ints = field(default_factory=lambda: np.zeros(0, np.int32))
    counts: Floats = field(default_factory=lambda: np.zeros(0, np.float32))
    lengths: Floats = field(default_factory=lambda: np.zeros(0, np.float32))
    """Each row's document has this many words."""
    documents: tuple[bytes, ...] = ()

    @property
    def nbytes(self) -> int:
        return POSTING_BYTES * len(self.terms) + DOCUMENT_BYTES * len(self.documents)

    def plus(self, documents: Sequence[bytes]) -> KeywordIndex:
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
        return KeywordIndex(
            np.insert(self.terms, at, terms),
            np.insert(self.rows, at, pairs.astype(np.int32) + len(self.lengths)),
            np.insert(self.counts, at, counts),
            np.concatenate([self.lengths, lengths], dtype=np.float32),
            self.documents + tuple(documents),
        )

    def find(self, wanted: Terms, visible: Ints) -> Hits:
        """Finds terms in the rows that `visible` lists. A place is an index into that list."""
        terms, places, postings = self._occurrences(wanted, visible)
        lengths, counts = self.lengths[visible], self.counts[postings]
        mean_length = (lengths.sum() + 1) / (len(visible) + 1)
        damping = BM25_K1 * (1 - BM25_B + BM25_B * lengths[places] / mean_length)
        frequency = np.bincount(terms, minlength=len(wanted))
        idf = _idf(frequency, len(visible))
        return Hits(frequency, idf, terms, places, counts * (BM25_K1 + 1) / (counts + damping))

    def novel_words(self, places: Ints, visible: Ints) -> Ints:
        """Counts, for each of `places`, the uncommon words that no document shortly before it has used."""
        own = _terms_in([self.documents[row] for row in visible[places].tolist()])
        words = np.unique(own[_are_words(own)])
        most, hidden = 20 + len(visible) // 100, len(self.documents) - len(visible)
        words = words[_runs(self.terms, words)[1] <= most + hidden]
        terms, found, _ = self._occurrences(words, visible)
        stride = len(visible) + NOVEL_AFTER
        uses = np.sort((terms * stride + found)[np.bincount(terms)[terms] <= most])
        novel = uses[np.diff(uses, prepend=-stride) > NOVEL_AFTER] % stride
        return np.bincount(novel, minlength=len(visible))[places]

    def overlap(self, document: bytes, rows: Ints) -> Floats:
        """Scores a few rows by the terms that they share with a document. Each term splits one point."""
        terms, places, _ = self._occurrences(np.unique(_terms_in([document])), rows)
        return np.bincount(places, 1 / np.bincount(terms)[terms], len(rows)).astype(np.float32)

    def _occurrences(self, wanted: Terms, visible: Ints) -> tuple[Ints, Ints, Ints]:
        """Returns the term, the place and the posting of each wanted term in each visible document."""
        starts, sizes = _runs(self.terms, wanted)
        terms = np.repeat(np.arange(len(wanted)), sizes)
        postings = np.arange(len(terms)) + (starts - np.cumsum(sizes) + sizes)[terms]
        place_of = np.full(len(self.documents), -1)
        place_of[visible] = np.arange(len(visible))
        places = place_of.take(self.rows[postings])
        seen = places >= 0
        return terms[seen], places[seen], postings[seen]


def rarity(frequency: Ints, documents: int) -> Floats:
    """Gives 1 for a word in at most one document, and 0 for a word that is a habit of the story."""
    rarest = _idf(np.ones(1, np.int64), documents)
    return ((_idf(frequency, documents) - COMMON_IDF) / (rarest - COMMON_IDF)).clip(0, 1)


def _idf(frequency: Ints, documents: int) -> Floats:
    idf: Floats = np.log((documents + PRIOR_DOCUMENTS) / (frequency + 0.5), dtype=np.float32)
    return idf


def _terms_in(documents: Sequence[bytes]) -> Terms:
    return np.frombuffer(b"".join(documents), "<u4")


def _runs(ordered: Terms, wanted: Terms) -> tuple[Ints, Ints]:
    starts = np.searchsorted(ordered, wanted)
    return starts, np.searchsorted(ordered, wanted, side="right") - starts


def _are_words(terms: Terms) -> Mask:
    return np.asarray(terms & 1 == 0)
