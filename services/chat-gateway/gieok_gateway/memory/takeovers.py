"""Works out what a hand edit takes over: the messages and the summaries that tell its block."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, pairwise

from gieok_contracts import words
from gieok_contracts.memory import NARRATIVE, ROLLUPS, Block, Change, Revision
from gieok_contracts.narrative import dependencies
from gieok_contracts.numbers import NOTHING, Numbers
from gieok_contracts.words import Fingerprint
from gieok_gateway.memory.state import StoredBatch, TimelineMemory
from gieok_gateway.story.claims import Claim, combined
from gieok_gateway.story.messages import Message

UNSUMMARIZED_MESSAGES = 500
OTHER_WINDOWS = 20
"""Besides a block's own windows, at most this many whose detail repeats it are told again."""


@dataclass(frozen=True)
class Takeover:
    change: Change
    claim: Claim | None = None
    retold: Numbers = NOTHING
    """The windows of these messages need a summary that leaves out what was struck."""


class Takeovers:
    """Plans a request's changes in two steps: it names the messages that it needs, and then reads them."""

    def __init__(self, memory: TimelineMemory, names: Fingerprint, changes: Sequence[Change]) -> None:
        self._memory, self._names, self._changes = memory, names, changes
        self._changed = {change.key for change in changes}
        self._edits = [
            (change, block) for change in changes if (block := memory.by_key.get(change.key or ""))
        ]
        self._struck = {block.key: self._struck_by(change, block) for change, block in self._edits}
        self._windows = {block.key: self._windows_of(change, block) for change, block in self._edits}
        self._repeating = {block.key: self._repeating_details(block) for _, block in self._edits}
        self._said: dict[int, Fingerprint] = {}

    def needed(self, live: Numbers) -> Numbers:
        """Returns the messages of the windows concerned. What is struck is also looked for in the newest."""
        waiting = (
            list(live - self._memory.covered)[-UNSUMMARIZED_MESSAGES:] if any(self._struck.values()) else []
        )
        windows = (each for found in (*self._windows.values(), *self._repeating.values()) for each in found)
        return Numbers.union([*(each.messages for each in windows), Numbers.of(waiting)])

    def planned(self, messages: Iterable[Message]) -> list[Takeover]:
        """`messages` are those that are `needed`, in story order."""
        self._said = {each.number: words.fingerprint(each.text) for each in messages if each.number}
        return [
            self._takeover(change, block)
            if (block := self._memory.by_key.get(change.key or ""))
            else Takeover(change)
            for change in self._changes
        ]

    def _takeover(self, change: Change, block: Block) -> Takeover:
        claim, retold = (
            self._on_summary(change, block) if block.kind in NARRATIVE else self._on_entry(change, block)
        )
        earlier = self._memory.claims.get(block.key, [])
        if earlier and (change.retire or block.edit):
            claim = combined([*earlier, claim])
        windows = [each for each in self._memory.windows if each.messages & retold] if retold else []
        spared = Numbers.union(each.messages for each in windows if not self._may_retell(each))
        hides = [told.id for each in windows if not each.messages & spared for told in _details(each)]
        more = {"hides": hides, "replaces": _replaced(change, block)}
        return Takeover(change.model_copy(update=more), claim if claim.origin else None, retold - spared)

    def _on_summary(self, change: Change, block: Block) -> tuple[Claim, Numbers]:
        """A deleted detail mutes all its messages, and a rewritten one those that say what was taken out."""
        origin, struck, mutes = dependencies(block) - self._memory.numbers, self._struck[block.key], NOTHING
        if block.kind != "detail":
            return Claim(block.key, origin, deletes=change.retire), NOTHING
        if change.retire:
            mutes = origin if block.sources else NOTHING
        elif struck:
            mutes = Numbers.of(
                number for number in origin if words.states(self._said.get(number, frozenset()), struck)
            )
        windows = Numbers.union(each.messages for each in self._windows[block.key])
        return Claim(block.key, windows or origin, mutes, self._words(block), deletes=change.retire), NOTHING

    def _on_entry(self, change: Change, block: Block) -> tuple[Claim, Numbers]:
        about, struck = self._words(block), self._struck[block.key]
        origin = mutes = retold = NOTHING
        # In its own windows the closest messages count. Elsewhere a message must clearly repeat the block.
        for window in self._windows[block.key]:
            said = self._said_in(window.messages)
            own = next((each.text for each in window.revisions if each.key == block.key and each.text), None)
            stating = words.stating(said, self._fingerprint(own) if own else about)
            origin |= stating or window.messages
            if struck and own in (None, _model_text(block)):
                mutes |= _with_echoes(words.stating(said, struck), said, struck)
                retold |= window.messages
        if struck:
            repeating = Numbers.union(each.messages for each in self._repeating[block.key])
            elsewhere = self._said_in(repeating | (Numbers.of(self._said) - self._memory.covered))
            repeats = Numbers.of(
                number for number, said in elsewhere.items() if _repeats(said, about, struck)
            )
            mutes, retold = mutes | repeats, retold | repeating | repeats
        return Claim(block.key, origin | mutes, mutes, about, struck, change.retire), retold

    def _struck_by(self, change: Change, block: Block) -> Fingerprint:
        """Returns the words that the change takes out. Those that the block's neighbours need are spared."""
        if block.kind in ("speech", "scene", *ROLLUPS) or change.keeps_text:
            return frozenset()
        removed = self._words(block) - words.fingerprint(change.text or "")
        if block.kind == "detail":
            return removed
        batches = (self._memory.batches[each.batch] for each in block.history)
        keys = {each.key for batch in batches for each in batch.revisions if each.kind not in NARRATIVE}
        beside = [
            self._fingerprint(self._memory.by_key[key].text)
            for key in keys - self._changed
            if key in self._memory.by_key
        ]
        is_duplicate = any(words.similarity(each, removed) == 1 for each in beside)
        return removed - words.together(beside) or (
            removed if change.retire and not is_duplicate else frozenset()
        )

    def _windows_of(self, change: Change, block: Block) -> list[StoredBatch]:
        """A deletion concerns every window that gave the key a value. Any other edit concerns its last."""
        if block.kind in ROLLUPS:
            return []
        told = [each for each in block.history if each.text and not each.by_hand]
        numbers = {each.batch for each in told if change.retire or each.text == told[-1].text}
        claims = self._memory.claims.get(block.key, []) if block.edit else []
        claimed = Numbers.union(each.origin for each in claims)
        return [
            each
            for each in self._memory.windows
            if each.number in numbers or (claimed and each.messages & claimed and block.kind != "detail")
        ]

    def _repeating_details(self, block: Block) -> list[StoredBatch]:
        about, struck = self._words(block), self._struck[block.key]
        if not struck or block.kind == "detail":
            return []
        return list(
            islice((batch for batch, said in self._details if _repeats(said, about, struck)), OTHER_WINDOWS)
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

    def _fingerprint(self, text: str) -> Fingerprint:
        return words.fingerprint(text) - self._names

    def _said_in(self, messages: Numbers) -> dict[int, Fingerprint]:
        return {number: said for number, said in self._said.items() if number in messages}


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


def _repeats(said: Fingerprint, about: Fingerprint, struck: Fingerprint) -> bool:
    return words.states(said, about) and words.states(said, struck)


def _with_echoes(stating: Numbers, said: dict[int, Fingerprint], struck: Fingerprint) -> Numbers:
    """Adds each answer to a stating message that picks up one of its struck words."""
    return stating | Numbers.of(
        after for before, after in pairwise(said) if before in stating and said[after] & struck
    )


def _replaced(change: Change, block: Block) -> Numbers:
    """A deletion takes the user's earlier texts along, so that they are purged."""
    return Numbers.of(each.batch for each in block.history if change.retire and each.by_hand and each.text)
