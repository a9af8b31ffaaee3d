"""Parses a recall request: what it is about, whose words it wants, and from when."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta, tzinfo
from functools import cached_property
from typing import NamedTuple
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import numpy as np

from gieok_contracts.recall import ContextMessage, RecallRequest
from gieok_retriever.arrays import Floats, Mask, Terms, unit
from gieok_retriever.embedding import Embedding
from gieok_retriever.index.keywords import Hits
from gieok_retriever.language import cues
from gieok_retriever.language.dates import periods_in
from gieok_retriever.language.speakers import parse_speakers
from gieok_retriever.language.terms import DAILY_LIFE, Term, hashes, normalize, terms_of
from gieok_runtime.problems import Invalid

QUERY_CHARACTERS, CONTEXT_CHARACTERS = 2000, 300
MAX_TOKENS = 32
# A term of each of these kinds has its weight multiplied by this.
FRAGMENT_WEIGHT, SMALL_TALK_WEIGHT, UNSEEN_WEIGHT = 0.3, 0.8, 0.6
SPECIFIC_WORDS = 2  # A query with this many topical words needs no context.
CONTEXT_WORDS = 3  # The turn before never weighs more than this many rare words.


@dataclass(frozen=True)
class Query:
    texts: Sequence[str]
    """The first is the query's own text. A vague query also has the turn before."""
    terms_by_text: Sequence[Sequence[Term]]
    """Each of `texts` has its terms here."""
    vagueness: float
    """It says, from 0 to 1, how much the turn before counts."""
    about_past: bool
    """The query speaks of the past or asks about the user, so only memory can answer it."""
    is_question: bool
    speaker: float
    periods: Sequence[tuple[float, float]]
    """Each has a start and an end, in seconds since 1970."""
    wants: cues.Trait
    asks_latest: bool

    @cached_property
    def terms(self) -> list[Term]:
        """Lists each term once, those of the query's own text first."""
        return list({term.hash: term for terms in self.terms_by_text for term in terms}.values())

    @cached_property
    def hashes(self) -> Terms:
        return hashes(self.terms)

    @cached_property
    def informative(self) -> Mask:
        """Marks the terms that can make a text relevant. "Haha" after a topic is still small talk."""
        if self.about_past:
            return np.array([term.topical for term in self.terms], np.bool_)
        own = {term.hash for term in self.terms_by_text[0] if term.topical and term.form not in DAILY_LIFE}
        return np.array([term.hash in own for term in self.terms], np.bool_)

    @property
    def names_only_a_date(self) -> bool:
        """True if the query asks about a date and nothing else: "What did we talk about yesterday?"

        Every message of that date is then relevant.
        """
        return bool(self.periods) and self.is_question and not self.informative.any()

    def weights(self, hits: Hits) -> Floats:
        """Weighs each term by its IDF in the story, and less if it is a fragment, small talk or unseen."""
        worth = [
            1 if term.topical else FRAGMENT_WEIGHT if term.fragment else SMALL_TALK_WEIGHT
            for term in self.terms
        ]
        weights: Floats = (hits.idf * worth * np.where(hits.frequency, 1, UNSEEN_WEIGHT)).astype(np.float32)
        of_context = weights[len({term.hash for term in self.terms_by_text[0]}) :]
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


class PreparsedQuery(NamedTuple):
    """Holds what regular expressions find in a query, which is enough for the embedder to start."""

    asked: str
    subject: str
    """This is what was asked, without its dates and names."""
    speaker: float
    periods: Sequence[tuple[float, float]]


def preparse(request: RecallRequest) -> PreparsedQuery:
    zone = _zone(request.time_zone)
    # Clip again, because normalizing can make a text longer.
    asked = _clip(normalize(_clip(request.query, QUERY_CHARACTERS)), QUERY_CHARACTERS)
    periods, text = periods_in(asked, request.now.astimezone(zone).date())
    speaker, text = parse_speakers(text, normalize(request.user_name), normalize(request.character_name))
    spans = [(_midnight(each.first, zone), _midnight(each.last + timedelta(1), zone)) for each in periods[:8]]
    # The word "remember" would blur the vector.
    return PreparsedQuery(asked, cues.REMEMBER.sub("", text), speaker, spans)


def parse(preparsed: PreparsedQuery, context: Sequence[ContextMessage]) -> Query:
    asked, text, speaker, periods = preparsed
    terms = terms_of(text)
    if not terms and (whole := terms_of(asked)):  # The query was only a name or a date.
        text, terms = asked, whole
    vagueness = _vagueness(asked, terms) if context else 0
    is_question = bool(cues.ASKS.search(asked))
    texts, terms_by_text = [text], [terms]
    if vagueness:
        before = [_clip(each.text, CONTEXT_CHARACTERS) for each in context[-3:]]
        texts.append(normalize("\n".join(before)))
        terms_by_text.append(terms_of(texts[-1]))
    return Query(
        texts,
        terms_by_text,
        vagueness,
        bool(cues.LOOKS_BACK.search(asked)) or (is_question and speaker > 0),
        is_question,
        speaker,
        periods,
        wants=cues.wanted_by(asked),
        asks_latest=bool(cues.ASKS_LATEST.search(asked)),
    )


def _vagueness(text: str, terms: Sequence[Term]) -> float:
    """A query is vague if it names little, and more so if it points at what was just said."""
    lacking = SPECIFIC_WORDS - len({term.form for term in terms if term.topical})
    if cues.POINTS_BACK.search(text):
        lacking += 3
    return min(max(lacking / 3, 0), 1)


def _clip(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most // 2]} {text[-most // 2 :]}"


def _zone(name: str) -> tzinfo:
    try:
        return ZoneInfo(name)
    except ZoneInfoNotFoundError, ValueError, OSError:
        raise Invalid("time_zone: there is no such zone") from None


def _midnight(day: date, zone: tzinfo) -> float:
    return datetime.combine(day, time(), zone).timestamp()
