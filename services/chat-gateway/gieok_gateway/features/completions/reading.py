"""Works out what a request would mean in one stored conversation, and how well it fits there."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Any

from gieok_gateway.base.api import MESSAGE_CHARACTERS
from gieok_gateway.features.completions import wording
from gieok_gateway.features.completions.alignment import Alignment, Match, Pair, Segment, alignments, match
from gieok_gateway.features.completions.transcript import ClientChat, Line
from gieok_gateway.story.messages import Message

# Both are kept in a reply's origin, as digests.
UNSURE = "unsure"
"""A reply answered these lines, of which some may be notes. The next request shows which were the user's."""
NOTES = "notes"
MAX_DIGESTS = 16
DISTINCTIVE_BYTES = 18
"""A text this long identifies a chat. It is in UTF-8, where a Korean syllable counts as three letters."""
SAME = (Match.EQUAL, Match.ALIKE)


@dataclass
class Interpretation:
    segment: Segment
    first: int
    """This is the index of the first stored message that the client still shows."""
    messages: list[Message] = field(default_factory=list)
    """This is the story from there on as the client has it. An unchanged message is the stored object."""
    stores: bool = True
    unsure: list[Line] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    moved: set[str] = field(default_factory=set)
    """These lines were found where no message stands, or were missing where one would."""
    reach: int = -1
    """This is the last line before the new message that the conversation knows."""
    agreement: float = 0


def split(lines: Sequence[Line]) -> tuple[Sequence[Line], Sequence[Line]]:
    """Returns the history, and the user's lines that wait for a reply. A prefill after them is neither."""
    end = len(lines)
    while end and lines[end - 1].role == "assistant":
        end -= 1
    start = end
    while start and lines[start - 1].role == "user":
        start -= 1
    return (lines[:start], lines[start:end]) if end else (lines, [])


def history_to_messages(lines: Sequence[Line], start: int = 0) -> list[Message]:
    """Turns history from elsewhere into messages.

    A run of lines in one role is skipped: any may be a note.
    """
    taken = []
    for _, group in groupby(range(len(lines)), key=lambda at: lines[at].role):
        run = list(group)
        run = [at for at in run if not lines[at].suspect] or run
        if len(run) == 1 and run[0] >= start and len(lines[run[0]].text) <= MESSAGE_CHARACTERS:
            taken.append(Message(lines[run[0]].role, lines[run[0]].text))
    return taken


def interpretations(transcript: ClientChat, segment: Segment) -> Iterator[Interpretation]:
    # A client sends narration in the system role, which is no reason to think that it was deleted.
    kept = [each for each in segment.messages if each.text not in transcript.others]
    segment = segment if len(kept) == len(segment.messages) else replace(segment, messages=kept)
    known = list(dict.fromkeys(note for each in reversed(kept) for note in each.origin.get(NOTES, ())))
    lines = [
        replace(line, suspect=True) if known and line.digest in known else line for line in transcript.lines
    ]
    history, pending = split(lines)
    answered = len(history) + len(pending)
    if answered < len(lines):
        going_on = [
            found
            for each in alignments(lines, segment, transcript)
            if any(
                pair.sent >= answered and _is_reply(lines[pair.sent], segment, pair) for pair in each.pairs
            )
            and (found := _read(lines, [], segment, each, transcript, known))
        ]
        if going_on:
            yield from going_on
            return
    for each in list(alignments(history, segment, transcript)) or [Alignment()]:
        if found := _read(history, pending, segment, each, transcript, known):
            yield found


def _is_reply(line: Line, segment: Segment, pair: Pair) -> bool:
    """True if the line is our own reply, whole, trimmed or continued, and not a prefill in its place."""
    ours = wording.key(segment.messages[pair.stored].text)
    trimmed = pair.match is Match.ALIKE and 3 * len(line.keys[0]) > len(ours)
    return trimmed or pair.match is Match.EQUAL or line.keys[0].startswith(ours)


def _read(
    history: Sequence[Line],
    pending: Sequence[Line],
    segment: Segment,
    alignment: Alignment,
    transcript: ClientChat,
    known: list[str],
) -> Interpretation | None:
    stored, pairs = segment.messages, alignment.pairs
    opening = segment.starts and all(line.role == "assistant" for line in history)
    if not stored or not (pairs or (opening and (not history or stored[0].role == "user"))):
        return None
    first = pairs[0].stored if pairs else int(stored[0].role == "assistant")
    reading = Interpretation(segment, first, notes=list(known))
    _add_history(reading, history, alignment)
    following = pairs[-1].stored + 1 if pairs else first
    if pairs and segment.ends and following == len(stored) and not alignment.deletion_at_end:
        reading.messages += history_to_messages(history[pairs[-1].sent :], 1)
    present = {line.digest for line in transcript.lines} if reading.moved else set()
    reading.notes = list(dict.fromkeys([*sorted(reading.moved & present), *reading.notes]))[:MAX_DIGESTS]
    waiting = [replace(line, suspect=True) if line.digest in reading.notes else line for line in pending]
    again = _add_pending(reading, waiting, following, transcript)

    same = [pair for pair in pairs if pair.match in SAME]
    changes = following - first - len(pairs) + sum(pair.match is Match.CHANGED for pair in pairs)
    reading.reach, reading.agreement = same[-1].sent if same else -1, len(same) + len(again) - changes / 2
    if opening and following <= 1 and (not pairs or stored[0].role == "assistant"):
        return reading if again or _reopens(segment, pending, greeted=bool(same)) else None
    unexplained = any(not line.suspect for line in history[: pairs[0].sent])
    proven = _proven(segment, [*(pair.stored for pair in same), *again], clean=not (changes or unexplained))
    return reading if proven else None


def _add_history(reading: Interpretation, history: Sequence[Line], alignment: Alignment) -> None:
    """Adds the history, with the messages that earlier replies turn out to have answered."""
    segment, start, undecided = reading.segment, 0, set[str]()
    for pair in alignment.pairs:
        message = segment.messages[pair.stored]
        newest = segment.ends and message is segment.messages[-1]
        if unsure := message.origin.get(UNSURE):
            undecided.update(unsure)
            stayed = [line for line in history[start : pair.sent] if line.digest in unsure]
            late = [line for line in stayed if line.digest not in reading.notes]
            # Messages keep their order. If these did not, one is a note, and a later request will show which.
            order = [unsure.index(line.digest) for line in late]
            if order == sorted(order) and (newest or (late and not segment.deleted)):
                reading.messages += (Message("user", line.text, at=message.at) for line in late)
                reading.moved |= set(unsure) - {line.digest for line in late}
                message = _without_digests(message)
        reading.messages.append(_as_held(message, history[pair.sent], pair.match, newest=newest))
        start = pair.sent + 1
    strays = (history[at] for at in alignment.strays)
    reading.moved |= {line.digest for line in strays if not segment.holding(line)} - undecided


def _add_pending(
    reading: Interpretation, pending: Sequence[Line], at: int, transcript: ClientChat
) -> list[int]:
    """Adds the lines that wait for a reply. Returns the stored messages among them."""
    segment, stored, again, new = reading.segment, reading.segment.messages, [], []
    for line in pending:
        found = match(line, segment, at, transcript) if at < len(stored) else None
        if found is Match.ALIKE and not wording.paragraphs(line.text) <= wording.paragraphs(stored[at].text):
            found = Match.CHANGED
        if found not in (None, Match.CHANGED):
            reading.messages.append(stored[at])
            again.append(at)
            at += 1
        elif not line.suspect:
            new.append(line)
    reply = stored[at] if at < len(stored) and stored[at].role == "assistant" else None
    deleted_here = segment.has_deletion(at - 1, at)
    if not (again or new):
        reading.stores = False
    elif reply and deleted_here:
        pass  # This is another try at the reply to a message that was deleted.
    elif len(new) > 1 or (reply and (again or UNSURE in reply.origin)):
        reading.unsure = new[-1:] if deleted_here else new
    else:
        reading.messages += (Message("user", line.text) for line in new)
    return again


def _as_held(message: Message, line: Line, found: Match, *, newest: bool) -> Message:
    """Memory is built from the newest reply as the client kept it: trimmed, continued or edited."""
    if found is Match.EQUAL:
        if not message.others or wording.key(message.text) in line.keys:
            return message
        keys = [wording.key(variant["text"]) for variant in message.variants]
        return message.selecting(next(at for at, each in enumerate(keys) if each in line.keys))
    adopted = found is Match.CHANGED or (found is Match.ALIKE and newest and line.role == "assistant")
    text = line.text[:MESSAGE_CHARACTERS]
    return message.with_variant(text, message.origin) if adopted and text != message.text else message


def _without_digests(reply: Message) -> Message:
    """Drops a reply's digests, which must not outlive the message that they turned out to be of."""

    def without(origin: dict[str, Any]) -> dict[str, Any]:
        return {name: value for name, value in origin.items() if name != UNSURE}

    others = [{**each, "origin": without(each["origin"])} for each in reply.others]
    return replace(reply, origin=without(reply.origin), others=others)


def _reopens(segment: Segment, pending: Sequence[Line], *, greeted: bool) -> bool:
    """True if a first message replaces that of the chat just begun, rather than opening another."""
    said = [each for each in segment.messages if each.role == "user"]
    if not (segment.latest and segment.ends and len(said) <= 1):
        return False
    return greeted or any(wording.is_small_edit(each.text, line.text) for each in said for line in pending)


def _proven(segment: Segment, matched: Sequence[int], *, clean: bool) -> bool:
    """True if the matches are more than greetings, short lines and repeats. `clean` means none disagrees."""
    stored = segment.messages
    own = [at for at in matched if at or not segment.starts or stored[0].role == "user"]
    unique = [at for at in own if len(segment.places[stored[at].role, segment.keys[at][0]]) == 1]
    if len(unique) > 1 or any(len(stored[at].text.encode()) >= DISTINCTIVE_BYTES for at in unique):
        return True
    return clean and bool(own) and (len(matched) > 1 or (segment.ends and own[0] == len(stored) - 1))
