"""Decides how much a model may write about a stretch of story, and how far that may move affinity."""

import re
from collections.abc import Sequence

from gieok_contracts.events import Summarize
from gieok_contracts.memory import Block
from gieok_models.tokens import estimate_tokens
from gieok_writer.summaries.compression import RollupKind

SHORT_TURN_TOKENS, LONG_TURN_TOKENS = 70, 190
"""A shorter turn counts as part of one and a longer one as several, so that a summary follows its text."""
ENGLISH_CHARACTERS = 3
"""English takes this many characters for what Korean says in one."""
MIN_TURNS, MAX_SUMMARY_CHARACTERS = 2, 4_000
SUMMARY_LIMITS = (1_000, 1_900, 4_000, 2 * MAX_SUMMARY_CHARACTERS)
"""A schema has one of these few limits, because providers cache it with the start of the prompt."""
ROLLUP_TOKENS = {"episode": 240, "arc": 320}


def is_korean(texts: Sequence[str]) -> bool:
    text = " ".join(texts)
    return len(re.findall(r"[가-힣]+", text)) > len(re.findall(r"[^\W\d_가-힣]{2,}", text))


def turns_of(window: Summarize) -> int:
    return max(1, sum(message.role == "user" for message in window.messages))


def tokens_of(window: Summarize) -> int:
    return sum(estimate_tokens(message.text) for message in window.messages)


def summary_tokens(window: Summarize) -> int:
    """The setting counts Korean characters, each of which is about a token."""
    tokens = tokens_of(window)
    turns = max(min(turns_of(window), tokens / SHORT_TURN_TOKENS), tokens / LONG_TURN_TOKENS, MIN_TURNS)
    return round(window.style.characters_per_turn * turns)


def summary_characters(window: Summarize) -> int:
    characters = _characters(summary_tokens(window), [message.text for message in window.messages])
    return min(characters, MAX_SUMMARY_CHARACTERS)


def summary_limit(window: Summarize) -> int:
    return next(limit for limit in SUMMARY_LIMITS if limit >= 1.8 * summary_characters(window))


def rollup_characters(kind: RollupKind, children: Sequence[Block]) -> int:
    return _characters(ROLLUP_TOKENS[kind], [child.text for child in children])


def affinity_change(window: Summarize, wanted: int) -> int:
    """Allows a point a turn, so that the same chat scores alike in windows of any size."""
    return min(max(wanted, -turns_of(window)), turns_of(window))


def _characters(tokens: int, texts: Sequence[str]) -> int:
    """Scripts other than the Latin one are taken to be as dense as Korean."""
    text = "".join(texts)
    return tokens * (ENGLISH_CHARACTERS if 2 * estimate_tokens(text) < len(text) else 1)
