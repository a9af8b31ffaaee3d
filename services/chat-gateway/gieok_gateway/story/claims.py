"""A claim records what a hand edit took over from the model, so that nothing later can write it back."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from itertools import groupby
from typing import Self
from uuid import UUID

from gieok_contracts import words
from gieok_contracts.memory import NARRATIVE, kind_of
from gieok_contracts.numbers import NOTHING, Numbers
from gieok_contracts.words import Fingerprint
from gieok_gateway.story.messages import Message


@dataclass(frozen=True)
class Claim:
    key: str
    origin: Numbers
    """The block came from these messages. An edit or a copy of one of them joins the set."""
    mutes: Numbers = NOTHING
    """These messages state what the user has corrected or deleted, and are not recalled."""
    words: Fingerprint = frozenset()
    """These are the words of what the model had written."""
    struck: Fingerprint = frozenset()
    """The user took these words out. No model reads them in a muted message."""
    deletes: bool = False
    lapses: bool = False
    """The edit has the model's text and no pin. Like a deletion, it leaves with the last of its messages."""
    number: int = 0
    """This is the number of the edit."""

    @property
    def is_summary(self) -> bool:
        return kind_of(self.key) in NARRATIVE

    def extended(self, old: Message, new: Message) -> Self:
        """Follows a message into a new wording or a copy, as long as a variant of that says the same."""
        if old.number not in self.origin or new.number is None:
            return self
        if not (self.is_summary or any(self._survives(old.text, text) for text in wordings(new))):
            return self
        number = Numbers.of([new.number])
        muted = old.number in self.mutes if self.is_summary else self.struck & words.fingerprint(new.text)
        return self.muting(number) if muted else replace(self, origin=self.origin | number)

    def muting(self, messages: Numbers) -> Self:
        return replace(self, origin=self.origin | messages, mutes=self.mutes | messages)

    def is_repeated_in(self, said: Fingerprint) -> bool:
        """True if a text from elsewhere in the story clearly says what was struck."""
        return words.states(said, self.struck) and words.states(said, self.words)

    def concerns(self, held: Numbers, left: Numbers) -> bool:
        """True if a fork that holds some messages and leaves others keeps the edit."""
        retells = self.is_summary and not self.deletes
        return not self.origin & left or bool(not retells and self.origin & held)

    def _survives(self, old: str, new: str) -> bool:
        """False if the new wording has none of the block's words left, or has put another in place of one."""
        before = words.fingerprint(old)
        if old == new or not (had := self.struck & before or self.words & before):
            return True
        return bool(had & words.fingerprint(new)) and not had & words.replaced(old, new)


def wordings(message: Message) -> list[str]:
    return [variant.get("text", "") for variant in message.variants]


def combined(claims: Sequence[Claim]) -> Claim:
    """Joins one key's claims, which come oldest first."""
    return replace(
        claims[-1],
        origin=Numbers.union(each.origin for each in claims),
        mutes=Numbers.union(each.mutes for each in claims),
        words=next((each.words for each in reversed(claims) if each.words), frozenset()),
        struck=words.together(each.struck for each in claims),
    )


def by_message(claims: Iterable[Claim]) -> defaultdict[int, list[Claim]]:
    found = defaultdict(list)
    for claim in claims:
        for number in claim.origin:
            found[number].append(claim)
    return found


def masked(messages: Iterable[Message], claims: Collection[Claim]) -> list[Message]:
    """Returns the messages as a model may read them."""
    striking = [each for each in claims if each.struck]
    muted = Numbers.union(each.mutes for each in striking)

    def readable(message: Message) -> Message:
        struck = words.together(each.struck for each in striking if message.number in each.mutes)
        return replace(message, text=words.masked(message.text, struck))

    return [readable(each) if each.number in muted else each for each in messages]


def told_by_hand(claims: Iterable[Claim]) -> list[Claim]:
    """Returns the claims on details that the model had written. The user's word stands in their place."""
    return [each for each in claims if kind_of(each.key) == "detail" and each.words]


def cut_at_details(windows: Iterable[Sequence[Message]], claims: Iterable[Claim]) -> list[list[Message]]:
    """Cuts windows so that the messages of a claimed detail are in windows of their own."""
    told = Numbers.union(each.origin for each in told_by_hand(claims))
    return [list(part) for window in windows for _, part in groupby(window, lambda each: each.number in told)]


def originals(left: Sequence[Message], sent: Sequence[Message]) -> dict[UUID, Message]:
    """Finds the message that each of those which a client sends repeats or rewords, by the sent one's id."""
    matcher, found = SequenceMatcher(None, [each.text for each in left], [each.text for each in sent]), {}
    for tag, start, end, first, last in matcher.get_opcodes():
        story_goes_on = end < len(left) and last < len(sent)
        for old, new in zip(left[start:end], sent[first:last], strict=False):
            if tag == "equal" or story_goes_on or _is_reworded(old, new):
                found[new.id] = old
    return found


def _is_reworded(old: Message, new: Message) -> bool:
    return (
        old.role == new.role
        and SequenceMatcher(None, old.text.split(), new.text.split()).ratio() >= words.SAME
    )
