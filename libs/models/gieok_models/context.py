"""Decides how long a prompt may be for one model, and learns that from its server's answers."""

import logging
from collections.abc import Sequence
from math import ceil
from time import time

from gieok_contracts.models import MIN_CONTEXT_TOKENS
from gieok_models.interface import Prompt, TooLong
from gieok_models.provider import Outcome
from gieok_models.refusals import ContextExceeded
from gieok_models.state import ModelState
from gieok_models.tokens import count_wide, estimate_tokens, fewest_tokens

log = logging.getLogger(__name__)

THINKING_TOKENS = 4096
ANSWER_SHARE, THINKING_SHARE, MARGIN_SHARE = 1 / 3, 1 / 6, 1 / 20
"""A prompt leaves at most these shares of the context to the answer and to thinking, and always the last."""
LINE_TOKENS = 4
"""A chat template adds about this many to each message."""
GUESS_RATIO = 0.75
"""A server that refuses a prompt and names no size is taken to hold this share of it."""
CUT_SHORT = 0.9
"""An answer that ends below this share of its limit was not ended by that limit."""
KNOWN_SECONDS, GUESS_SECONDS = 86_400, 3_600
MAX_WEIGHT, MIN_SAMPLE_TOKENS = 4, 200
SMALLEST_CUT_TOKENS = 1_020
"""No server cuts a prompt to less. A lower count is made up, or leaves out what was cached."""


class ContextWindow:
    def __init__(self, name: str, state: ModelState, configured: int | None, max_input_tokens: int) -> None:
        self._name, self._state = name, state
        self._configured, self._max_input_tokens = configured, max_input_tokens
        self._ceiling = (0, 0)
        """This round count of tokens was reported for a prompt of this estimated size."""

    @property
    def learned(self) -> int | None:
        """Return the size that the server has shown, if that is below the configured one."""
        state = self._state
        shown = state.context_tokens if state.context_until > time() else None
        return shown if shown and shown < (self._configured or shown + 1) else None

    @property
    def tokens(self) -> int | None:
        return self.learned or self._configured

    def room(self, answer_tokens: int, sample: Sequence[str], *, thinks: bool) -> int:
        if (context := self.tokens) is None:
            return self._max_input_tokens
        thinking = min(THINKING_TOKENS, context * THINKING_SHARE) if thinks else 0
        left = context * (1 - MARGIN_SHARE) - min(answer_tokens, context * ANSWER_SHARE) - thinking
        plain, wide = _sizes(sample)
        weight = self._weighted(plain, wide) / (plain + wide) if plain + wide else self._state.ascii_weight
        return min(int(left / weight), self._max_input_tokens)

    def require_fit(self, prompt: Prompt, *, thinks: bool) -> None:
        if size_of(prompt) > (room := self.room(prompt.max_tokens, prompt.texts, thinks=thinks)):
            raise TooLong(room)

    def answer_tokens(self, prompt: Prompt, *, thinks: bool) -> int:
        """Return the limit to ask for. Many servers refuse one that exceeds what the prompt leaves."""
        wanted = prompt.max_tokens + (THINKING_TOKENS if thinks else 0)
        if (context := self.tokens) is None:
            return wanted
        return max(min(wanted, int(context * (1 - MARGIN_SHARE)) - self._predicted(prompt)), 1)

    def refused(self, prompt: Prompt, asked_tokens: int, error: ContextExceeded, *, thinks: bool) -> TooLong:
        """Learn from a server that found the request too long."""
        self._weigh(prompt, error.prompt_tokens or 0)
        if error.context_tokens:
            self._learn(error.context_tokens, KNOWN_SECONDS, str(error))
        else:
            guess = int(GUESS_RATIO * (self._predicted(prompt) + asked_tokens))
            self._learn(min(guess, self.tokens or guess), GUESS_SECONDS, str(error))
        return self._too_long(prompt, thinks=thinks)

    def overflow(
        self, prompt: Prompt, asked_tokens: int, outcome: Outcome, *, thinks: bool
    ) -> TooLong | None:
        """Learn from an answer's usage. Return an error if it shows that the context was too small."""
        read, written = outcome.input_tokens or 0, outcome.output_tokens or 0
        if self._was_cut(prompt, read):
            message = (
                f"The model's server read only {read:,} tokens of a prompt of about {size_of(prompt):,}."
                " It cuts long prompts without saying so."
            )
            self._learn(_context_behind(read, self.tokens), KNOWN_SECONDS, message)
            self._state.cuts_prompts = True
            return self._too_long(prompt, thinks=thinks)
        self._weigh(prompt, read)
        # llama.cpp takes any prompt that fits, and ends the answer where the context is full.
        full = _round_size(read + written)
        if outcome.finish == "length" and written < CUT_SHORT * asked_tokens and written % 256 and full:
            self._learn(full, KNOWN_SECONDS, "The model's context was full before its answer ended.")
            return self._too_long(prompt, thinks=thinks)
        return None

    def _was_cut(self, prompt: Prompt, read: int) -> bool:
        """True for far too few tokens, or for the same round count for two prompts of different sizes."""
        if read < SMALLEST_CUT_TOKENS:
            return False
        if read < sum(map(fewest_tokens, prompt.texts)):
            return True
        (ceiling, earlier), size = self._ceiling, size_of(prompt)
        if read > ceiling:
            self._ceiling = (read, size) if _round_size(read) else (0, 0)
        return read == ceiling and read < size and abs(size - earlier) > size / 20

    def _learn(self, tokens: int, seconds: float, message: str) -> None:
        state = self._state
        state.cuts_prompts &= self.learned is not None
        state.context_tokens, state.context_until = max(tokens, MIN_CONTEXT_TOKENS), time() + seconds
        advice = f"Its prompts are now fitted to a context of {self.tokens:,} tokens."
        state.note("context", f"{message} {advice}")
        log.warning("%s: %s %s", self._name, message, advice)

    def _too_long(self, prompt: Prompt, *, thinks: bool) -> TooLong:
        return TooLong(min(self.room(prompt.max_tokens, prompt.texts, thinks=thinks), size_of(prompt)))

    def _weigh(self, prompt: Prompt, counted: int) -> None:
        """Correct the estimate by the server's own count. An English vocabulary spells Korean in bytes."""
        state, (plain, wide) = self._state, _sizes(prompt.texts)
        if min(counted, plain + wide) < MIN_SAMPLE_TOKENS:
            return
        counted -= LINE_TOKENS * len(prompt.lines)
        if 10 * wide < plain:
            state.ascii_weight = _weight((counted - wide * state.wide_weight) / plain)
        else:
            state.wide_weight = _weight((counted - plain * state.ascii_weight) / wide)

    def _weighted(self, plain: int, wide: int) -> float:
        return plain * self._state.ascii_weight + wide * self._state.wide_weight

    def _predicted(self, prompt: Prompt) -> int:
        return ceil(self._weighted(*_sizes(prompt.texts))) + LINE_TOKENS * len(prompt.lines)


def size_of(prompt: Prompt) -> int:
    """Estimate a prompt's tokens."""
    return sum(map(estimate_tokens, prompt.texts)) + LINE_TOKENS * len(prompt.lines)


def _sizes(texts: Sequence[str]) -> tuple[int, int]:
    """Estimate the tokens of the ASCII characters, and those of the others."""
    wide = sum(map(count_wide, texts))
    return sum(map(estimate_tokens, texts)) - wide, wide


def _weight(ratio: float) -> float:
    return min(max(ceil(10 * ratio) / 10, 1), MAX_WEIGHT)


def _round_size(tokens: int) -> int | None:
    """Return the multiple of 512 that a count all but equals. Contexts come in such sizes."""
    size = round(tokens / 512) * 512
    return size if size >= 2_048 and abs(size - tokens) <= 2 else None


def _context_behind(read: int, known: int | None) -> int:
    """Guess the context of a server that cut a prompt down to `read` tokens."""
    above = 1 << (read - 1).bit_length()
    # Ollama keeps half of its context and two tokens, or else as many whole messages as fit.
    likely = read == above // 2 + 2 or read >= 0.8 * above
    return above if likely and above < (known or above + 1) else read
