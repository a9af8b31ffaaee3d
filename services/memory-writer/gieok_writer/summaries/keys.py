"""Keeps a window that is summarized again from undoing what came after it, whatever keys the model picks."""

from collections.abc import Iterable, Sequence

from gieok_contracts import words
from gieok_contracts.events import Summarize
from gieok_contracts.memory import Revision, kind_of
from gieok_contracts.words import Fingerprint
from gieok_writer.revisions.context import MemoryContext

ENDING_SIMILARITY = 0.3
"""A settled promise has lost its text, so a looser match will do than for a block that the user holds."""


def with_earlier_keys(
    revisions: Sequence[Revision], window: Summarize, context: MemoryContext
) -> list[Revision]:
    """Drops the entries that the user has claimed, and gives a later ending back the entry that it ended."""
    detail, *others = revisions
    entries = {each.key: each for each in others}
    said = words.together(words.fingerprint(each.text) for each in window.messages) - context.names
    for claim in window.claimed:
        if claim.key not in entries and (about := frozenset(claim.words)):
            alike = (each for each in entries.values() if not _is_sibling(each, about, said))
            entries.pop(_closest(alike, about, words.SAME, context), None)
        entries.pop(claim.key, None)
    ended = {each.key for each in context.endings}
    for ending in context.endings:
        free = [each for each in entries.values() if each.kind == ending.kind]
        free = [each for each in free if each.key not in ended and each.key not in context.taken]
        about = frozenset(ending.words) or words.fingerprint(ending.key.removeprefix(kind_of(ending.key)))
        if ending.key not in entries and (key := _closest(free, about, ENDING_SIMILARITY, context)):
            entries[ending.key] = entries.pop(key).model_copy(update={"key": ending.key})
    return [detail, *entries.values()]


def _is_sibling(entry: Revision, about: Fingerprint, said: Fingerprint) -> bool:
    """True if the entry has a word of the chat in place of one of these, such as "sister" for "brother"."""
    own = words.fingerprint(entry.text or "")
    return bool(about - own and (own - about) & said)


def _closest(entries: Iterable[Revision], about: Fingerprint, above: float, context: MemoryContext) -> str:
    """Returns the key of the entry whose text is most similar, or "" if none is similar enough."""
    scored = (
        (words.similarity(words.fingerprint(each.text) - context.names, about), each.key)
        for each in entries
        if each.text
    )
    score, key = max(scored, default=(0, ""))
    return key if score > above else ""
