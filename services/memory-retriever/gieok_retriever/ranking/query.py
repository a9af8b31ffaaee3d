"""Defines a query, which is one part of a message: what it is about, whose words it wants, and from when."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from gieok_retriever.arrays import Floats, Mask, Terms, unit
from gieok_retriever.embedding import Embedding
from gieok_retriever.index.keywords import Hits
from gieok_retriever.language import cues
from gieok_retriever.language.intents import Intent
from gieok_retriever.language.terms import DAILY_LIFE, Term, hashes

MAX_TOKENS = 32
# A term of each of these kinds has its weight multiplied by this.
FRAGMENT_WEIGHT, SMALL_TALK_WEIGHT, UNSEEN_WEIGHT = 0.3, 0.6, 0.6
CONTEXT_WORDS = 3  # What came before never weighs more than this many rare words.


@dataclass(frozen=True)
class Query:
    texts: Sequence[str]
    """The first is the query's own text. A vague query also has what came before."""
    terms_by_text: Sequence[Sequence[Term]]
    """Each of `texts` has its terms here."""
    vagueness: float
    """It says, from 0 to 1, how much what came before counts."""
    points_back: bool
    intent: Intent
    speaker: float
    names_a_speaker: bool
    periods: Sequence[tuple[float, float]]
    """Each has a start and an end, in seconds since 1970."""
    wants: cues.Trait
    asks_advice: bool
    asks_latest: bool

    @property
    def narrates(self) -> bool:
        return self.intent == Intent.NARRATES

    @property
    def about_past(self) -> bool:
        """True if it speaks of the past or asks about the user, so that only memory can answer it."""
        return self.intent == Intent.LOOKS_BACK or (self.intent.seeks and self.speaker > 0)

    @cached_property
    def terms(self) -> list[Term]:
        """Lists each term once, those of the query's own text first."""
        return list({term.hash: term for terms in self.terms_by_text for term in terms}.values())

    @cached_property
    def own_terms(self) -> int:
        """Counts the terms of the query's own text."""
        return len({term.hash for term in self.terms_by_text[0]})

    @cached_property
    def hashes(self) -> Terms:
        return hashes(self.terms)

    @cached_property
    def informative(self) -> Mask:
        """Marks the terms that can make a text relevant. "Haha" after a topic is still small talk."""
        own = {term.hash for term in self.terms_by_text[0]}
        subjects = {
            term.hash
            for term in self.terms
            if term.topical and (self.about_past or term.form not in DAILY_LIFE)
        }
        # The words of what came before count if the query leans on them.
        if self.about_past:
            leans = self.points_back or (
                self.intent == Intent.LOOKS_BACK and cues.ASKS_OPENLY.search(self.texts[0])
            )
        else:
            leans = self.points_back and self.intent != Intent.WONDERS and not subjects.isdisjoint(own)
        counted = subjects if leans else subjects & own
        return np.array([term.hash in counted for term in self.terms], np.bool_)

    @property
    def names_only_a_date(self) -> bool:
        """True if the query asks about a date and nothing else: "What did we talk about yesterday?"

        Every message of that date is then relevant.
        """
        return bool(self.periods) and self.intent.seeks and not self.informative.any()

    def weights(self, hits: Hits) -> Floats:
        """Weighs each term by its IDF in the story, and less if it is a fragment, small talk or unseen."""
        worth = [
            1 if term.topical else FRAGMENT_WEIGHT if term.fragment else SMALL_TALK_WEIGHT
            for term in self.terms
        ]
        weights: Floats = (hits.idf * worth * np.where(hits.frequency, 1, UNSEEN_WEIGHT)).astype(np.float32)
        of_context = weights[self.own_terms :]
        if len(of_context):
            most = hits.idf.max() * CONTEXT_WORDS**0.5
            of_context *= self.vagueness * min(1, most / np.linalg.norm(of_context))
        return weights

    def vector(self, embeddings: Sequence[Embedding]) -> Floats:
        own, *before = (each.vector for each in embeddings)
        return unit(own + self.vagueness * before[0]) if before else own

    def tokens(self, embeddings: Sequence[Embedding], weights: Floats) -> tuple[Floats, Floats]:
        """Returns the vectors and weights of the heaviest tokens. A word's tokens share its weight."""
        weight_of = dict(zip(self.hashes.tolist(), weights.tolist(), strict=True))
        found: list[tuple[float, Floats]] = []
        for terms, embedding in zip(self.terms_by_text, embeddings, strict=True):
            for term in terms:
                if embedding.tokens and not term.fragment and (weight := weight_of.pop(term.hash, 0)):
                    spelling = embedding.tokens.of(term)
                    found += [(weight / len(spelling), embedding.tokens.vectors[at]) for at in spelling]
        found = sorted(found, key=lambda each: -each[0])[:MAX_TOKENS]
        return np.array([each[1] for each in found]), np.array([each[0] for each in found], np.float32)
