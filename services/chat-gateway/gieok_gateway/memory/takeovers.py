"""Works out what a hand edit takes over: the messages and the summaries that tell its block."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import islice, pairwise

from gieok_contracts import words
from gieok_contracts.memory import NARRATIVE, ROLLUPS, Block, Change, Revision
from gieok_contracts.narrative import dependencies
from gieok_contracts.numbers import NOTHING, Numbers
from gieok_contracts.words import Fingerprint
from gieok_gateway.memory import undoing
from gieok_gateway.memory.state import UNSUMMARIZED_MESSAGES, StoredBatch, TimelineMemory
from gieok_gateway.memory.strikes import Strike, strike
from gieok_gateway.story.claims import Claim, combined
from gieok_gateway.story.messages import Message

OTHER_WINDOWS = 20
"""Besides a block's own windows, at most this many whose detail repeats it are told again."""


@dataclass(frozen=True)
class Takeover:
    change: Change
    claim: Claim | None = None
    retold: Numbers = NOTHING
    """The windows of these messages need a summary that leaves out what was struck."""
    blended: Numbers = NOTHING
    """These windows borrowed what was struck, so all their blocks are written again."""
    undoes: bool = False
    """The change only takes earlier edits back, and leaves with them."""
    orphans: Sequence[Claim] = ()
    """It takes back the edits of these claims, whose messages are gone."""


class Takeovers:
    """Plans a request's changes in two steps: it names the messages that it needs, and then reads them."""

    def __init__(
        self, memory: TimelineMemory, live: Numbers, names: Fingerprint, changes: Sequence[Change]
    ) -> None:
        self._memory, self._live, self._changes = memory, live, changes
        self._fingerprint = cache(lambda text: words.fingerprint(text) - names)
        self._changed = {change.key for change in changes}
        edits = [(change, block) for change in changes if (block := memory.by_key.get(change.key or ""))]
        self._strikes = {block.key: self._strike(change, block) for change, block in edits}
        self._windows = {block.key: self._windows_of(change, block) for change, block in edits}
        self._repeating = {block.key: self._repeating_details(block) for _, block in edits}
        # These messages have no summary from a model yet, so they are searched themselves.
        waiting = (live - memory.told) | Numbers.union(
            each.messages for each in memory.windows if each.interim
        )
        strikes = any(each.struck for each in self._strikes.values())
        self._waiting = Numbers.of(list(waiting)[-UNSUMMARIZED_MESSAGES:]) if strikes else NOTHING
        self._said: dict[int, Fingerprint] = {}
        self._positions: dict[int, int] = {}

    @property
    def needed(self) -> Numbers:
        """Returns the messages of the windows concerned. What is struck is also looked for in the newest."""
        windows = (each for found in (*self._windows.values(), *self._repeating.values()) for each in found)
        return Numbers.union([*(each.messages for each in windows), self._waiting])

    def planned(self, messages: Iterable[Message]) -> list[Takeover]:
        """`messages` are those that are `needed`."""
        for each in messages:
            if each.number:
                self._said[each.number] = words.fingerprint(each.text)
                self._positions[each.number] = each.position
        return [
            self._takeover(change, block)
            if (block := self._memory.by_key.get(change.key or ""))
            else Takeover(change)
            for change in self._changes
        ]

    def _takeover(self, change: Change, block: Block) -> Takeover:
        if change.retire and (orphans := undoing.orphans(self._memory, block, self._live)):
            replaces = Numbers.of(each.number for each in orphans)
            return Takeover(change.model_copy(update={"replaces": replaces}), undoes=True, orphans=orphans)
        change = change.model_copy(update={"replaces": undoing.replaced(change, block)})
        if undoing.restores(self._memory, change, block):
            return Takeover(change, undoes=True)
        claim, retold = (
            self._on_summary(change, block) if block.kind in NARRATIVE else self._on_entry(change, block)
        )
        blended = self._blends(claim)
        earlier = self._memory.claims.get(block.key, [])
        if earlier and (change.retire or block.edit):
            claim = combined([*earlier, claim])
        copies = change.keeps_text and (block.revision.keeps_text or not block.revision.by_hand)
        claim = replace(claim, lapses=copies and not change.pinned and bool(claim.origin & self._live))
        windows = self._windows_over(retold)
        spared = Numbers.union(each.messages for each in windows if not self._may_retell(each))
        retelling = (each for each in windows if not (each.interim or each.messages & spared))
        hides = [told.id for each in retelling for told in _details(each)]
        return Takeover(
            change.model_copy(update={"hides": hides}),
            claim if claim.origin else None,
            Numbers.union([retold - spared, *(each.messages for each in blended)]),
            Numbers.of(each.number for each in blended),
        )

    def _on_summary(self, change: Change, block: Block) -> tuple[Claim, Numbers]:
        """A deleted detail mutes all its messages, and a rewritten one those that say what was taken out."""
        origin, mutes = dependencies(block) - self._memory.numbers, NOTHING
        if block.kind != "detail":
            return Claim(block.key, origin, deletes=change.retire), NOTHING
        if change.retire:
            mutes = origin if block.sources else NOTHING
        elif struck := self._strikes[block.key].struck:
            mutes = Numbers.of(
                number for number, said in self._said_in(origin).items() if words.states(said, struck)
            )
        windows = Numbers.union(each.messages for each in self._windows[block.key])
        return Claim(block.key, windows or origin, mutes, self._words(block), deletes=change.retire), NOTHING

    def _on_entry(self, change: Change, block: Block) -> tuple[Claim, Numbers]:
        about, (struck, telling) = self._words(block), self._strikes[block.key]
        origin = mutes = retold = NOTHING
        # In its own windows the closest messages count. Elsewhere a message must clearly repeat the block.
        for window in self._windows[block.key]:
            said = self._said_in(window.messages)
            own = next((each.text for each in window.revisions if each.key == block.key and each.text), None)
            origin |= words.contributing(said, self._fingerprint(own) if own else about) or window.messages
            if struck and own in (None, _model_text(block)):
                mutes |= _with_echoes(words.stating(said, telling), said, struck)
                retold |= window.messages
        claim = Claim(block.key, origin, words=about, struck=struck, deletes=change.retire)
        if not struck:
            return claim, NOTHING
        repeating = Numbers.union(each.messages for each in self._repeating[block.key])
        elsewhere = self._said_in(repeating) | self._said_while_waiting
        repeats = Numbers.of(number for number, said in elsewhere.items() if claim.is_repeated_in(said))
        return claim.muting(mutes | repeats), retold | repeating | repeats

    def _strike(self, change: Change, block: Block) -> Strike:
        batches = (self._memory.batches[each.batch] for each in block.history if block.kind not in NARRATIVE)
        keys = {each.key for batch in batches for each in batch.revisions if each.kind not in NARRATIVE}
        neighbours = (self._memory.by_key.get(key) for key in keys - self._changed)
        return strike(
            change, block, self._words(block), [self._fingerprint(each.text) for each in neighbours if each]
        )

    def _blends(self, claim: Claim) -> list[StoredBatch]:
        """Returns the other windows that took a struck word from the claim's block."""
        return [
            window
            for window, borrowed, text in (self._borrowings if claim.struck else ())
            if claim.struck & text and claim.origin & borrowed
        ]

    @cached_property
    def _borrowings(self) -> list[tuple[StoredBatch, Numbers, Fingerprint]]:
        """Lists the revisions that depend on messages outside their window, each with those and its words."""
        return [
            (window, borrowed, self._fingerprint(each.text))
            for window in self._memory.windows
            for each in window.revisions
            if each.text and each.kind not in ROLLUPS
            if (borrowed := each.sources - window.messages - Numbers.of([window.number]))
        ]

    def _windows_of(self, change: Change, block: Block) -> list[StoredBatch]:
        """A deletion concerns every window that gave the key a value. Any other edit concerns its last."""
        if block.kind in ROLLUPS:
            return []
        told, last = [each for each in block.history if each.text and not each.by_hand], _model_text(block)
        own = (self._memory.batches[each.batch] for each in told if change.retire or each.text == last)
        claims = self._memory.claims.get(block.key, []) if block.edit and block.kind != "detail" else []
        claimed = self._windows_over(Numbers.union(each.origin for each in claims))
        return list({each.number: each for each in (*own, *claimed)}.values())

    def _windows_over(self, messages: Numbers) -> list[StoredBatch]:
        found = (each for number in messages for each in self._windows_by_message.get(number, ()))
        return list({each.number: each for each in found}.values())

    @cached_property
    def _windows_by_message(self) -> dict[int, list[StoredBatch]]:
        found = defaultdict(list)
        for window in self._memory.windows:
            for number in window.messages:
                found[number].append(window)
        return found

    def _repeating_details(self, block: Block) -> list[StoredBatch]:
        claim = Claim(block.key, NOTHING, words=self._words(block), struck=self._strikes[block.key].struck)
        if not claim.struck or claim.is_summary:
            return []
        return list(
            islice((batch for batch, said in self._details if claim.is_repeated_in(said)), OTHER_WINDOWS)
        )

    @cached_property
    def _details(self) -> list[tuple[StoredBatch, Fingerprint]]:
        """Lists the details that a model wrote, newest first."""
        told = (each for each in reversed(self._memory.blocks) if each.kind == "detail" and not each.edit)
        return [(self._memory.batches[each.revision.batch], words.fingerprint(each.text)) for each in told]

    def _may_retell(self, window: StoredBatch) -> bool:
        """A detail that the user has written, pinned or deleted stays as they left it."""
        keys = {each.key for each in _details(window)}
        touched = any(each.by_hand for key in keys for each in self._memory.histories.get(key, ()))
        return bool(keys) and not touched and not keys & self._changed

    def _words(self, block: Block) -> Fingerprint:
        """Returns the words of the model's text. After a repair, only an earlier claim still has them."""
        claims = self._memory.claims.get(block.key) if block.edit else None
        return (combined(claims).words if claims else None) or self._fingerprint(_model_text(block))

    def _said_in(self, messages: Numbers) -> dict[int, Fingerprint]:
        """Returns the words of these messages, in story order."""
        read = sorted(
            (number for number in messages if number in self._said), key=self._positions.__getitem__
        )
        return {number: self._said[number] for number in read}

    @cached_property
    def _said_while_waiting(self) -> dict[int, Fingerprint]:
        return self._said_in(self._waiting)


def _model_text(block: Block) -> str:
    """Returns the model's last text for a block, apart from any that a pin has kept out."""
    told = (
        each
        for each in reversed(block.history)
        if not each.by_hand and (not block.pinned or each.sources == block.sources)
    )
    return next((each.text for each in told if each.text), "")


def _details(window: StoredBatch) -> list[Revision]:
    return [each for each in window.revisions if each.kind == "detail" and each.text]


def _with_echoes(stating: Numbers, said: dict[int, Fingerprint], struck: Fingerprint) -> Numbers:
    """Adds each answer to a stating message that picks up one of its struck words."""
    return stating | Numbers.of(
        after for before, after in pairwise(said) if before in stating and said[after] & struck
    )
