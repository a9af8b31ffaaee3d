"""Writes memory without a model, by quoting the most informative sentences."""

import re
from collections import Counter
from collections.abc import Sequence
from hashlib import sha256
from math import ceil

from gieok_contracts.events import Summarize
from gieok_contracts.memory import Block
from gieok_models.excerpts import bigrams, clip, fair_share, one_line, sentences
from gieok_models.tokens import estimate_tokens
from gieok_writer.summaries.notes import Fact, WindowNotes
from gieok_writer.summaries.sizes import summary_characters, turns_of

SENTENCE_TOKENS = 80
FACTS_PER_TURN = 0.6
FIRST_PERSON = re.compile(
    r"\b(i|my|mine|we|our|[나저][는도의]?|난|전|[내제]가?|우리[는의]?)\b", re.IGNORECASE
)
LASTING_FACT = re.compile(
    r"\b(name[ds]?|birthday|born|allergic|lives?|works?|favou?rite|loves?|hates?|years old)\b"
    r"|이름|생일|알레르기|살아|살고|직업|다녀|좋아|싫어|키우|키워",
    re.IGNORECASE,
)


def of_window(window: Summarize) -> WindowNotes:
    """Quotes the user's sentences first, because a character's lines mostly echo them."""
    style = window.style
    said = [(message.role, sentence) for message in window.messages for sentence in sentences(message.text)]
    common = Counter(pair for _, sentence in said for pair in bigrams(sentence))

    def weight(index: int) -> tuple[bool, bool, float]:
        role, sentence = said[index]
        return role == "user", _is_fact(sentence), sum(1 / common[pair] for pair in bigrams(sentence))

    room, quoted = summary_characters(window), {}
    best = sorted(range(len(said)), key=weight, reverse=True)
    for index in best:
        role, sentence = said[index]
        if room > 0:
            quoted[index] = (
                f"{style.user_name if role == 'user' else style.character_name}: “{_short(sentence)}”"
            )
            room -= len(quoted[index])
    stated = [said[index][1] for index in best if said[index][0] == "user" and _is_fact(said[index][1])]
    stated.sort(key=lambda sentence: not LASTING_FACT.search(sentence))
    facts = [
        Fact(
            key=f"quote-{sha256(sentence.encode()).hexdigest()[:12]}",
            text=f"{style.user_name}: “{_short(sentence)}”",
            importance=5 if LASTING_FACT.search(sentence) else 2,
        )
        for sentence in stated[: ceil(turns_of(window) * FACTS_PER_TURN)]
    ]
    return WindowNotes(summary=" ".join(quoted[index] for index in sorted(quoted)) or "…", facts=facts)


def of_blocks(children: Sequence[Block], tokens: int) -> str:
    """Makes a rollup's text from the beginning of each child."""
    share = fair_share([estimate_tokens(child.text) for child in children], tokens)
    return " ".join(clip(child.text, max(share, 4)) for child in children)


def _is_fact(sentence: str) -> bool:
    return len(sentence) >= 8 and "?" not in sentence and bool(FIRST_PERSON.search(sentence))


def _short(sentence: str) -> str:
    return clip(one_line(sentence), SENTENCE_TOKENS)
