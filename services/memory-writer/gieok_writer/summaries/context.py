"""What a model is shown of earlier memory: enough to reuse keys and to continue the story, and no more."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from gieok_contracts.events import Summarize
from gieok_contracts.memory import Block, Revision
from gieok_models.excerpts import bigrams
from gieok_models.tokens import estimate_tokens
from gieok_runtime.database import Connection
from gieok_writer.revisions import repository
from gieok_writer.revisions.repository import Candidate, View

CANDIDATES = 1_000
FACT_TOKENS = 1_500
OF_ONE_KIND = 30


@dataclass(frozen=True)
class Context:
    previous: str | None
    known: Sequence[Block]
    bare_keys: Sequence[str]
    """Of entries whose text must not be shown: they come later in the story, or are being repaired."""

    def without_text(self) -> Context:
        return Context(None, (), [*(block.key for block in self.known), *self.bare_keys])


async def load(db: Connection, view: View, window: Summarize) -> Context:
    start = window.messages[0].position
    keys = worth_showing(await repository.candidates(db, view, CANDIDATES), window)
    found = await repository.blocks(db, view, [*keys, *await repository.detail_before(db, view, start)])
    entries = [each for each in found if each.kind != "detail" and each.status in (None, "pending")]
    promises = [each for each in entries if each.kind == "promise"][-OF_ONE_KIND:]
    entries = [*(each for each in entries if each.kind != "promise"), *promises]
    known = [each for each in entries if each.position < start or not each.sources]
    bare = {each.key for each in entries} | set(await repository.corrected_keys(db, view, window.quoted))
    previous = next((each.text for each in found if each.kind == "detail"), None)
    return Context(previous, known, sorted(bare - {each.key for each in known}))


def without_copies(
    revisions: Sequence[Revision], known: Sequence[Block], window: Summarize
) -> list[Revision]:
    """A known text that the model copied, and the window does not say, would outlive its real source."""
    style, texts = window.style, {block.text for block in known}
    said = " ".join(
        [style.user_name, style.character_name, *(message.text for message in window.messages)]
    ).lower()

    def is_said(text: str) -> bool:
        # A Korean word's first two syllables are the same whatever its particle.
        stems = [word[: 4 if word.isascii() else 2] for word in re.findall(r"\w+", text.lower())]
        return 2 * sum(stem in said for stem in stems) > len(stems)

    return [
        each
        for each in revisions
        if each.kind == "detail" or each.text not in texts or is_said(each.text or "")
    ]


def worth_showing(candidates: Sequence[Candidate], window: Summarize) -> list[str]:
    """When the facts do not all fit, those that resemble the window come first."""
    newest = list({each.key: each for each in reversed(candidates)}.values())[::-1]
    keys = [
        each.key
        for kind, count in (("profile", OF_ONE_KIND), ("speech", OF_ONE_KIND), ("promise", 5 * OF_ONE_KIND))
        for each in [each for each in newest if each.kind == kind][:count]
    ]
    said = bigrams(" ".join(message.text for message in window.messages))

    def closeness(fact: Candidate) -> float:
        pairs = bigrams(fact.text)
        return len(pairs & said) / (len(pairs) + 1) + fact.importance / 50

    room = FACT_TOKENS
    for fact in sorted((each for each in newest if each.kind == "fact"), key=closeness, reverse=True):
        if (room := room - estimate_tokens(fact.key + fact.text)) < 0:
            break
        keys.append(fact.key)
    return keys
