"""This module separates a model's answer from the thoughts that it writes before it."""

import re
from collections.abc import Iterable

NAMES = ("think", "thinking", "thought", "thoughts", "reasoning", "seed:think", "mm:think")
CLOSING_OF = {
    **{f"<{name}>": f"</{name}>" for name in NAMES},
    "[think]": "[/think]",
    "◁think▷": "◁/think▷",
    "<|start_thinking|>": "<|end_thinking|>",
    "<|begin_of_thought|>": "<|end_of_thought|>",
    "<|channel>thought": "<channel|>",
    "<|channel|>analysis": "<|channel|>final<|message|>",
}
# The last is what remains of gpt-oss's tags on a server that drops special tokens.
CLOSINGS = (*CLOSING_OF.values(), "assistantfinal")
WRAPPERS = (
    *("<answer>", "</answer>", "<|start_response|>", "<|end_response|>"),
    *("<|begin_of_solution|>", "<|end_of_solution|>", "<|return|>"),
)
"""Some models put these round the answer that follows a thought."""


class _Tags:
    def __init__(self, tags: Iterable[str]) -> None:
        tags = list(tags)
        self.whole = re.compile("|".join(map(re.escape, tags)), re.IGNORECASE | re.ASCII)
        self._beginnings = {tag[:end] for tag in tags for end in range(1, len(tag))}
        self._first = re.compile(f"[{re.escape(''.join({tag[0] for tag in tags}))}]")
        self._longest = max(map(len, tags))

    def could_begin(self, text: str) -> bool:
        return len(text) < self._longest and text.lower() in self._beginnings

    def safe_length(self, text: str) -> int:
        """Return the length of the text without an ending that may grow into a tag."""
        starts = (found.start() for found in self._first.finditer(text, max(len(text) - self._longest, 0)))
        return next((at for at in starts if self.could_begin(text[at:])), len(text))


OPENING, CLOSING = _Tags(CLOSING_OF), _Tags(CLOSINGS)
# A thought may quote other tags, so it ends only at its own, or at the one that chat templates use.
END_OF = {opening: _Tags([closing, "</think>"]) for opening, closing in CLOSING_OF.items()}
STORY_OPENINGS = (*CLOSING_OF, *(f"<{name} " for name in NAMES))
FIRST_TAGS, LATER_TAGS = _Tags([*STORY_OPENINGS, *CLOSINGS]), _Tags([*STORY_OPENINGS, *CLOSINGS, *WRAPPERS])


class ThoughtFilter:
    """This filter drops the thoughts that a stream begins with, and the blank space round them.

    A chat template may have opened the thought already, so that only its closing tag shows. With `hold`,
    nothing is let through until that tag comes or the stream ends.
    """

    done = False

    def __init__(self, *, hold: bool = False, keep_space: bool = False) -> None:
        self.answer_begun = False
        self.found = False
        self.found_unopened = False
        self.restarts = False
        """True if the text from before the latest piece was a thought, and must be taken back."""
        self._hold, self._keep_space = hold, keep_space
        self._quoting = False
        self._awaited: _Tags | None = None
        """Within a thought, these tags end it."""
        self._held, self._withheld = "", list[str]()

    @property
    def holding(self) -> bool:
        """True if there is text that may be a thought or the answer."""
        return bool(self._withheld)

    def feed(self, piece: str) -> str:
        self._held += piece
        self.restarts = False
        while True:
            if self._awaited:
                if not (closing := self._awaited.whole.search(self._held)):
                    self._held = self._held[self._awaited.safe_length(self._held) :]
                    return ""
                self._held, self._awaited = self._held[closing.end() :], None
            if not (self.answer_begun or self._withheld):
                start = self._held.lstrip()
                if opening := OPENING.whole.match(start):
                    self._held, self.found = start[opening.end() :], True
                    self._awaited = END_OF[opening[0].lower()]
                    continue
                if not start or OPENING.could_begin(start):
                    return ""
            tags = LATER_TAGS if self.found else FIRST_TAGS
            if self._quoting or not (tag := tags.whole.search(self._held)):
                return self._release(len(self._held) if self._quoting else tags.safe_length(self._held))
            if tag[0].lower() in STORY_OPENINGS:  # A tag that opens in mid-reply is part of the story.
                self._quoting = True
            elif self.found:
                self._held = self._held[: tag.start()] + self._held[tag.end() :]
            else:
                self.restarts, self.answer_begun = self.answer_begun, False
                self.found = self.found_unopened = True
                self._held, self._withheld = self._held[tag.end() :], []

    def flush(self) -> str:
        """Return the text that is still held back. Call it only if the stream has ended well."""
        self._held = "" if self._awaited else "".join(self._withheld) + self._held
        self._hold, self._withheld = False, []
        return self._release(len(self._held))

    def _release(self, length: int) -> str:
        text, self._held = self._held[:length], self._held[length:]
        if not (self.answer_begun or self._withheld):
            if not text.strip():
                self._held = text + self._held
                return ""
            text = text if self._keep_space and not self.found else text.lstrip()
        if self._hold and not self.found:
            self._withheld.append(text)
            return ""
        self.answer_begun = True
        return text


def without_thoughts(text: str) -> str:
    thoughts = ThoughtFilter()
    return thoughts.feed(text) + thoughts.flush()


def without_unopened_thought(text: str) -> str:
    """Drop a thought that only its closing tag shows, as a client keeps one that was streamed to it."""
    if not CLOSING.whole.search(text):
        return text
    thoughts = ThoughtFilter()
    answer = thoughts.feed(text) + thoughts.flush()
    return answer if thoughts.found_unopened else text


def opens_thought(text: str) -> bool:
    """True if the text ends inside a thought."""
    return bool(OPENING.whole.match(text.lstrip())) and not CLOSING.whole.search(text)
