"""Works out which of a client's lines is which stored message.

Texts that occur once on each side anchor the two to each other, as in a patience diff. Equal neighbours
extend the anchors, and what is left between them is paired by role and likeness.
"""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple
from uuid import UUID

from gieok_contracts.numbers import NOTHING, Numbers
from gieok_gateway.features.completions import wording
from gieok_gateway.features.completions.transcript import ClientChat, Line
from gieok_gateway.story.messages import Message

SIMILAR = 0.6
GAP_LINES = 24
"""Lines are paired by likeness up to this far from an anchor."""
REPEATS_TRIED = 3
FOREVER = 2**31 - 1


@dataclass(frozen=True)
class Segment:
    """A segment is a run of consecutive messages of one stored conversation."""

    conversation_id: UUID
    story_id: UUID
    messages: Sequence[Message]
    """They are oldest first, without hidden ones."""
    starts: bool = True
    ends: bool = True
    latest: bool = False
    """True if this is the conversation that the user last used with this character."""
    edited: Numbers = NOTHING
    deleted: Numbers = NOTHING
    """Both are positions that the user changed through our own API."""

    @cached_property
    def keys(self) -> list[list[str]]:
        """Lists, for each message, the comparison keys of all its variants."""
        return [[wording.key(variant["text"]) for variant in each.variants] for each in self.messages]

    @cached_property
    def places(self) -> dict[tuple[str, str], list[int]]:
        found: dict[tuple[str, str], list[int]] = defaultdict(list)
        for at, message in enumerate(self.messages):
            for each in set(self.keys[at]):
                found[message.role, each].append(at)
        return dict(found)

    def holding(self, line: Line) -> list[int]:
        return next((found for each in line.keys if (found := self.places.get((line.role, each)))), [])

    def has_deletion(self, after: int, before: int) -> bool:
        """True if a message was deleted between these two indexes, where the client may still hold it."""
        if not self.deleted:
            return False
        low = self.messages[after].position if after >= 0 else 0
        high = self.messages[before].position if before < len(self.messages) else FOREVER
        present = Numbers.of(each.position for each in self.messages[after + 1 : before])
        return bool((self.deleted & Numbers([(low + 1, high)])) - present)


class Match(Enum):
    EQUAL = "the words of one of its variants"
    ALIKE = "a trimmed reply, or a message with a note merged in or out"
    OURS = "other words, because it was edited through our API"
    CHANGED = "other words, because it was edited in the client"


class Pair(NamedTuple):
    sent: int
    stored: int
    match: Match


@dataclass
class Alignment:
    pairs: list[Pair] = field(default_factory=list)
    strays: list[int] = field(default_factory=list)
    """These lines lie between two pairs, and were never stored."""
    deletion_at_end: bool = False
    """The lines after the last pair may be deleted ones."""


def match(line: Line, segment: Segment, at: int, transcript: ClientChat) -> Match | None:
    """Says how a line matches a message. Returns None if it cannot stand for that message at all."""
    message = segment.messages[at]
    if line.role != message.role:
        return None
    if _equal(line, segment, at):
        return Match.EQUAL
    if message.position in segment.edited and not line.suspect:
        return Match.OURS
    if line.role == "assistant" and any(line.keys[0] in each for each in segment.keys[at]):
        return Match.ALIKE
    if "\n" in line.text or "\n" in message.text:
        sent, stored = wording.paragraphs(line.text), wording.paragraphs(message.text)
        if sent & stored and stored <= transcript.paragraphs:
            return Match.ALIKE
    return None if line.suspect else Match.CHANGED


def alignments(lines: Sequence[Line], segment: Segment, transcript: ClientChat) -> Iterator[Alignment]:
    """Yields one alignment if any text anchors it. If every text repeats, it yields the latest few."""
    if anchors := _anchors(lines, segment):
        yield _Filler(lines, segment, transcript).fill(anchors)
        return
    for sent in reversed(range(len(lines))):
        if places := segment.holding(lines[sent]):
            for stored in reversed(places[-REPEATS_TRIED:]):
                yield _Filler(lines, segment, transcript).fill([(sent, stored)])
            return


def _equal(line: Line, segment: Segment, at: int) -> bool:
    return line.role == segment.messages[at].role and any(each in segment.keys[at] for each in line.keys)


def _anchors(lines: Sequence[Line], segment: Segment) -> list[tuple[int, int]]:
    """Finds the longest chain, in order on both sides, of texts that each side has once."""
    single = [(sent, at[0]) for sent, line in enumerate(lines) if len(at := segment.holding(line)) == 1]
    claims = Counter(stored for _, stored in single)
    ends: list[tuple[int, int]] = []
    previous: dict[tuple[int, int], tuple[int, int] | None] = {}
    for anchor in single:
        if claims[anchor[1]] == 1:
            length = bisect_left(ends, anchor[1], key=lambda each: each[1])
            previous[anchor] = ends[length - 1] if length else None
            ends[length : length + 1] = [anchor]
    chain = ends[-1:]
    while chain and (before := previous[chain[-1]]):
        chain.append(before)
    return chain[::-1]


@dataclass(frozen=True)
class _Filler:
    lines: Sequence[Line]
    segment: Segment
    transcript: ClientChat

    def fill(self, anchors: Sequence[tuple[int, int]]) -> Alignment:
        first_line = 0
        if self._pinned(anchors):
            first_line, anchors = anchors[0][0] + 1, anchors[1:]
        found = Alignment(self._front(range(first_line, anchors[0][0]), anchors[0][1]))
        end = len(self.lines), len(self.segment.messages)
        for (sent, stored), following in pairwise([*anchors, end]):
            found.pairs.append(Pair(sent, stored, Match.EQUAL))
            if following[0] == sent + 1 and following != end:
                continue
            last, reach = following == end, following[0] - sent + GAP_LINES
            gap = range(sent + 1, following[0]), range(stored + 1, following[1])[: reach if last else None]
            ahead = self._run(*gap)
            gap = gap[0][len(ahead) :], gap[1][len(ahead) :]
            behind = [] if last else self._run(gap[0][::-1], gap[1][::-1])
            gap = gap[0][: len(gap[0]) - len(behind)], gap[1][: len(gap[1]) - len(behind)]
            deleted_here = self.segment.has_deletion(
                stored, min(following[1], stored + reach) if last else following[1]
            )
            # A fork gives new positions to what follows an edit, so a deletion there shows only as a surplus.
            surplus = sum(not self.lines[each].suspect for each in gap[0]) > len(gap[1])
            edits = not (deleted_here or (surplus and self.segment.deleted))
            pairs = [*ahead, *self._likeliest(*gap, edits=edits), *behind[::-1]]
            found.pairs += pairs
            found.deletion_at_end = deleted_here
            if edits:
                paired = {pair.sent for pair in pairs}
                until = found.pairs[-1].sent if last else following[0]
                found.strays += (each for each in range(sent + 1, until) if each not in paired)
        return found

    def _pinned(self, anchors: Sequence[tuple[int, int]]) -> bool:
        """True if the client kept the first message and trimmed what follows it, as some do."""
        if len(anchors) < 2 or anchors[0][1] or not self.segment.starts:
            return False
        between = self.lines[anchors[0][0] + 1 : anchors[1][0]]
        return sum(not line.suspect for line in between) < anchors[1][1] - 1

    def _front(self, sent: range, anchor: int) -> list[Pair]:
        """Pairs the lines before the first anchor.

        The earliest must resemble its message, as nothing precedes it.
        """
        run = self._run(sent[::-1], range(anchor)[::-1])
        sent, stored = sent[::-1][len(run) :], range(anchor)[::-1][len(run) :]
        stored = stored[: len(sent)]
        if not stored or self.segment.has_deletion(stored[-1] - 1, anchor):
            return run[::-1]
        pairs = self._likeliest(sent, stored, edits=True)
        while pairs and pairs[-1].match is not Match.EQUAL and self._likeness(*pairs[-1][:2]) < SIMILAR:
            pairs.pop()
        return [*run, *pairs][::-1]

    def _run(self, sent: range, stored: range) -> list[Pair]:
        run = []
        for line, at in zip(sent, stored, strict=False):
            if not _equal(self.lines[line], self.segment, at):
                break
            run.append(Pair(line, at, Match.EQUAL))
        return run

    def _likeliest(self, sent: range, stored: range, *, edits: bool) -> list[Pair]:
        """Finds the best pairing in order. Skipping a line is free, and skipping a message is not."""
        sent, stored = sent[:GAP_LINES], stored[: min(GAP_LINES, 2 * len(sent))]
        ours = [wording.letter_pairs(self.segment.messages[at].text) for at in stored]
        # `best[n]` holds the score and the pairs of the lines so far against the first n messages.
        best: list[tuple[float, tuple[Pair, ...]]] = [(-0.5 * n, ()) for n in range(len(stored) + 1)]
        for line in sent if stored else ():
            theirs, row = wording.letter_pairs(self.lines[line].text), [best[0]]
            for n, at in enumerate(stored):
                options = [best[n + 1], (row[n][0] - 0.5, row[n][1])]
                found = match(self.lines[line], self.segment, at, self.transcript)
                if found and (edits or found is not Match.CHANGED):
                    gain = 2 if found is Match.EQUAL else 0.25 + wording.likeness(theirs, ours[n])
                    options.append((best[n][0] + gain, (*best[n][1], Pair(line, at, found))))
                row.append(max(options, key=lambda option: option[0]))
            best = row
        return list(max(best, key=lambda option: option[0])[1])

    def _likeness(self, sent: int, stored: int) -> float:
        texts = self.lines[sent].text, self.segment.messages[stored].text
        return wording.likeness(*map(wording.letter_pairs, texts))
