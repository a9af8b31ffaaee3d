"""Traces each revision to where its words came from: the window, or the memory that the model was shown.

A model is told not to blend the two. If it does, the revision must not outlive what it borrowed.
"""

import re
from collections.abc import Sequence

from gieok_contracts import words
from gieok_contracts.events import Summarize
from gieok_contracts.memory import Block, Revision
from gieok_contracts.numbers import Numbers
from gieok_contracts.words import Fingerprint
from gieok_writer.revisions.context import MemoryContext

COMMON = 3
"""A word that this many blocks use is the model's way of writing, and is not borrowed from any of them."""
NAME = re.compile(r"(?<=[a-z,] )[A-Z]\w+|\w{2,}(?=에게|한테|이[가는와를]\b| ?씨)|(?<=['‘])[가-힣]+")
"""Any two summaries share words, so one lends only what looks like a name."""


def with_sources(revisions: Sequence[Revision], window: Summarize, context: MemoryContext) -> list[Revision]:
    """Drops copies of known blocks, and makes a blend depend on what it borrowed from."""
    messages = {each.number: words.fingerprint(each.text) for each in window.messages}
    positions = {each.number: each.position for each in window.messages}
    said = words.together(messages.values()) | context.names
    lenders = _lenders(context, said)
    known, texts, traced = (
        {each.key: each for each in context.known},
        set(context.taken.values()),
        [],
    )
    for each in revisions:
        if not each.text:
            ended = words.fingerprint(context.taken.get(each.key, "")) - context.names
            traced.append(each.model_copy(update={"words": tuple(sorted(ended))}))
            continue
        own = words.fingerprint(each.text) - context.names
        borrowed = Numbers.union(origin for lent, origin in lenders if lent & own)
        if each.kind == "detail":
            traced.append(each.model_copy(update={"sources": each.sources | borrowed}))
            continue
        stated = words.stating(messages, own)
        old = known.get(each.key)
        # A secret that comes out keeps its text, in whatever words it is told.
        comes_out = old and old.unknown_to and not each.unknown_to
        is_copy = each.text in texts and not words.states(said, own) and not comes_out
        # What was said before the user wrote a block must not change it, though its window ends later.
        edit = old.edit if old and old.edit and old.edit.position < each.position else None
        if not is_copy and not (edit and all(positions[number] <= edit.position for number in stated)):
            traced.append(
                each.model_copy(update={"sources": each.sources | borrowed, "stated": stated | borrowed})
            )
    return traced


def _lenders(context: MemoryContext, said: Fingerprint) -> list[tuple[Fingerprint, Numbers]]:
    """Lists the words that only a shown block can have given, each set with what that block came from."""
    shown = [(words.fingerprint(each.text), each) for each in context.known]
    if context.previous:
        shown.append((words.fingerprint(" ".join(NAME.findall(context.previous.text))), context.previous))
    return [
        (frozenset(word for word in lent - said if context.uses[word] < COMMON), _origin(block))
        for lent, block in shown
    ]


def _origin(block: Block) -> Numbers:
    told = block.revision
    return told.sources if told.by_hand else told.stated or told.sources - Numbers.of([told.batch])
