"""Reads the message of a recall request as queries, one for each part that may hold a cue."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta, tzinfo
from functools import cached_property
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from gieok_contracts.recall import RecallRequest
from gieok_models.tokens import estimate_tokens
from gieok_retriever.index.analysis import searchable
from gieok_retriever.language import markers
from gieok_retriever.language.dates import periods_in
from gieok_retriever.language.intents import Intent, intents_of, may_hold_a_cue
from gieok_retriever.language.posts import Voice, prose_of, sentences_of
from gieok_retriever.language.speakers import parse_speakers
from gieok_retriever.language.terms import Term, normalize, terms_of
from gieok_retriever.ranking.query import Query
from gieok_runtime.problems import Invalid

MESSAGE_CHARACTERS, CONTEXT_CHARACTERS = 12_000, 300
MAX_PARTS = 200
PART_TOKENS = 80
"""Sentences that are spoken together make one part, up to this size."""
SPECIFIC_WORDS = 2  # A query with this many topical words needs no context.


@dataclass(frozen=True)
class Part:
    text: str
    intent: Intent
    run: int


def queries_of(request: RecallRequest) -> list[Query]:
    """Returns at least one query, in the order of the message."""
    # Clip again, because normalizing can make a text longer.
    post = _clip(
        normalize(prose_of(_clip(request.query, MESSAGE_CHARACTERS), may_hold_a_cue)), MESSAGE_CHARACTERS
    )
    parts = _parts(post) or [Part("", Intent.REMARKS, 0)]
    if len(parts) > MAX_PARTS:
        parts = parts[: MAX_PARTS // 2] + parts[-MAX_PARTS // 2 :]
    reader = _Reader(request, _zone(request.time_zone))
    return [reader.query(part, parts[max(at - 1, 0) : at]) for at, part in enumerate(parts)]


def _parts(post: str) -> list[Part]:
    """Each sentence is a part, unless it goes on from one that is spoken with it."""
    parts: list[Part] = []
    sentences, is_short = sentences_of(post), estimate_tokens(post) <= PART_TOKENS
    for (text, voice, run), intent in zip(sentences, intents_of(sentences), strict=True):
        last = parts[-1] if parts else None
        if (
            last
            and last.run == run
            and (voice == Voice.SPOKEN or (voice == Voice.UNMARKED and is_short))
            and Intent.NARRATES not in (last.intent, intent)
            and estimate_tokens(last.text + text) <= PART_TOKENS
        ):
            parts[-1] = Part(f"{last.text} {text}", max(last.intent, intent), run)
        else:
            parts.append(Part(text, intent, run))
    return parts


@dataclass(frozen=True)
class _Reader:
    request: RecallRequest
    zone: tzinfo

    @cached_property
    def _turn_before(self) -> list[str]:
        """Only a vague part needs it, and long messages are slow to read."""
        context = self.request.context[-3:]
        return [_clip(searchable(prose_of(each.text)), CONTEXT_CHARACTERS) for each in context]

    def query(self, part: Part, before: Sequence[Part]) -> Query:
        request, asked = self.request, part.text
        periods, text = periods_in(asked, request.now.astimezone(self.zone).date())
        speaker, named, text = parse_speakers(
            text, normalize(request.user_name), normalize(request.character_name)
        )
        text = markers.REMEMBER.sub("", text)  # The word "remember" would blur the vector.
        terms = terms_of(text)
        if not terms and (whole := terms_of(asked)):  # The query was only a name or a date.
            text, terms = asked, whole
        narrates = part.intent == Intent.NARRATES
        # Advice depends on what the user has said of themselves, though it is "you" who is asked.
        if (
            asks_advice := part.intent in (Intent.WONDERS, Intent.ASKS)
            and not named
            and bool(markers.ASKS_ADVICE.search(text))
        ):
            speaker = 1
        points_back = not named and markers.points_back(text, terms)
        may_lean = bool(request.context or before) and not narrates
        vagueness = _vagueness(terms, named=named, points_back=points_back) if may_lean else 0
        texts = [text]
        if vagueness:
            texts.append("\n".join([*self._turn_before, *(each.text for each in before)]))
        return Query(
            texts,
            [terms, *map(terms_of, texts[1:])],
            vagueness,
            points_back,
            part.intent,
            0 if narrates else speaker,
            named and not narrates,
            [(self._midnight(each.first), self._midnight(each.last + timedelta(1))) for each in periods[:8]],
            wants=markers.wanted_by(asked) if part.intent.seeks else markers.Trait(0),
            asks_advice=asks_advice,
            asks_latest=not narrates and bool(markers.ASKS_LATEST.search(asked)),
        )

    def _midnight(self, day: date) -> float:
        return datetime.combine(day, time(), self.zone).timestamp()


def _vagueness(terms: Sequence[Term], *, named: bool, points_back: bool) -> float:
    """A query is vague if it names little, and more so if it points at what was just said."""
    lacking = SPECIFIC_WORDS - len({term.form for term in terms if term.topical}) - named + 3 * points_back
    return min(max(lacking / 3, 0), 1)


def _clip(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most // 2]} {text[-most // 2 :]}"


def _zone(name: str) -> tzinfo:
    try:
        return ZoneInfo(name)
    except ZoneInfoNotFoundError, ValueError, OSError:
        raise Invalid("time_zone: there is no such zone") from None
