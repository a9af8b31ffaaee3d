"""A request, read: what it is about, whose words it wants, and from when."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta, tzinfo
from functools import cached_property
from typing import NamedTuple
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import numpy as np

from gieok_contracts.recall import RecallRequest, Utterance
from gieok_retriever.arrays import Floats, Mask, Terms, unit
from gieok_retriever.embedders.interface import Embedding
from gieok_retriever.index.keywords import Hits
from gieok_retriever.language import cues
from gieok_retriever.language.dates import periods_in
from gieok_retriever.language.speakers import read_speakers
from gieok_retriever.language.terms import DAILY_LIFE, Term, hashes, normalize, terms_of
from gieok_runtime.problems import Invalid

QUERY_CHARACTERS, UTTERANCE_CHARACTERS = 2000, 300
MOST_TOKENS = 32
FRAGMENT, SMALL_TALK, UNSEEN = 0.3, 0.8, 0.6  # what such a term counts for
SPECIFIC_WORDS = 2  # a query with so many stands by itself
CONTEXT_WORDS = 3  # however long the turn before is, it weighs no more than so many rare words


@dataclass(frozen=True)
class Query:
    texts: Sequence[str]
    """Its own, and for a vague one also the turn before."""
    spelled: Sequence[Sequence[Term]]
    """The terms of each text."""
    vagueness: float
    """From 0 to 1: how far it leans on the turn before."""
    looks_back: bool
    """It speaks of the past, or asks about the user, which only memory can answer."""
    asks: bool
    speaker: float
    periods: Sequence[tuple[float, float]]
    """In seconds since 1970."""
    wants: cues.Trait
    asks_latest: bool

    @cached_property
    def terms(self) -> list[Term]:
        """Each once, its own first."""
        return list({term.hash: term for terms in self.spelled for term in terms}.values())

    @cached_property
    def hashes(self) -> Terms:
        return hashes(self.terms)

    @cached_property
    def telling(self) -> Mask:
        """The terms that can make a text relevant. "Haha" after a topic is still small talk."""
        if self.looks_back:
            return np.array([term.topical for term in self.terms], np.bool_)
        own = {term.hash for term in self.spelled[0] if term.topical and term.form not in DAILY_LIFE}
        return np.array([term.hash in own for term in self.terms], np.bool_)

    @property
    def only_dated(self) -> bool:
        """As "what did we talk about yesterday?" is."""
        return bool(self.periods) and self.asks and not self.telling.any()

    def weights(self, hits: Hits) -> Floats:
        """Of each term: its rarity in the story, less for what says little."""
        worth = [1 if term.topical else FRAGMENT if term.fragment else SMALL_TALK for term in self.terms]
        weights: Floats = (hits.rarity * worth * np.where(hits.frequency, 1, UNSEEN)).astype(np.float32)
        borrowed = weights[len({term.hash for term in self.spelled[0]}) :]
        if len(borrowed):
            most = hits.rarity.max() * CONTEXT_WORDS**0.5
            borrowed *= self.vagueness * min(1, most / np.linalg.norm(borrowed))
        return weights

    def vector(self, embeddings: Sequence[Embedding]) -> Floats:
        own, *before = (each.vector for each in embeddings)
        return unit(own + self.vagueness * before[0]) if before else own

    def tokens(self, embeddings: Sequence[Embedding], weights: Floats) -> tuple[Floats, Floats]:
        """The vectors of its weightiest tokens, and their weights. A word's tokens share its weight."""
        weight_of = dict(zip(self.hashes.tolist(), weights.tolist(), strict=True))
        found: list[tuple[float, Floats]] = []
        for terms, embedding in zip(self.spelled, embeddings, strict=True):
            for term in terms:
                if embedding.tokens and not term.fragment and (weight := weight_of.pop(term.hash, 0)):
                    spelling = embedding.tokens.of(term)
                    found += [(weight / len(spelling), embedding.tokens.vectors[at]) for at in spelling]
        found = sorted(found, key=lambda each: -each[0])[:MOST_TOKENS]
        return np.array([each[1] for each in found]), np.array([each[0] for each in found], np.float32)


class Skimmed(NamedTuple):
    """What patterns alone can tell, which is enough for the embedder to start."""

    asked: str
    subject: str
    """What was asked, without its dates and names."""
    speaker: float
    periods: Sequence[tuple[float, float]]


def skim(request: RecallRequest) -> Skimmed:
    zone = _zone(request.time_zone)
    asked = _clip(normalize(_clip(request.query, QUERY_CHARACTERS)), QUERY_CHARACTERS)  # it may have grown
    periods, text = periods_in(asked, request.now.astimezone(zone).date())
    speaker, text = read_speakers(text, normalize(request.user_name), normalize(request.character_name))
    spans = [(_midnight(each.first, zone), _midnight(each.last + timedelta(1), zone)) for each in periods[:8]]
    return Skimmed(asked, cues.REMEMBER.sub("", text), speaker, spans)  # "remember" would blur the vector


def read(skimmed: Skimmed, context: Sequence[Utterance]) -> Query:
    asked, text, speaker, periods = skimmed
    terms = terms_of(text)
    if not terms and (whole := terms_of(asked)):  # a name or a date was all that it said
        text, terms = asked, whole
    vagueness = _vagueness(asked, terms) if context else 0
    asks = bool(cues.ASKS.search(asked))
    texts, spelled = [text], [terms]
    if vagueness:
        before = [_clip(each.text, UTTERANCE_CHARACTERS) for each in context[-3:]]
        texts.append(normalize("\n".join(before)))
        spelled.append(terms_of(texts[-1]))
    return Query(
        texts,
        spelled,
        vagueness,
        bool(cues.LOOKS_BACK.search(asked)) or (asks and speaker > 0),
        asks,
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
