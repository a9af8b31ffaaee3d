"""Drops what a model has only copied from the earlier memory that it was shown."""

import re
from collections.abc import Sequence

from gieok_contracts.events import Summarize
from gieok_contracts.memory import Block, Revision


def without_copies(
    revisions: Sequence[Revision], known: Sequence[Block], window: Summarize
) -> list[Revision]:
    """Drops a known text that the window does not say, because the copy would outlive its real source."""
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
