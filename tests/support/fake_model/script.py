"""A test sees each call as a `Call`, and can answer it with the thoughts and faults defined here."""

from dataclasses import dataclass, field
from enum import Enum


@dataclass
class Call:
    model: str
    system: str
    lines: list[tuple[str, str]]
    """Roles are `user` and `assistant` in both protocols. Each text to embed is a line of the user's."""
    schema: dict | None = None
    schema_name: str | None = None
    max_tokens: int | None = None
    dimensions: int | None = None
    key: str | None = None
    streamed: bool = False
    """Replies are streamed, and memory calls are not."""
    body: dict = field(default_factory=dict, repr=False)

    @property
    def text(self):
        return "\n".join([self.system, *(text for _, text in self.lines)])


@dataclass(frozen=True)
class Status:
    code: int
    message: str = "The fake model was told to fail."
    retry_after: int | None = None
    more: dict = field(default_factory=dict, hash=False)
    """The error in the body has these members too."""


@dataclass(frozen=True)
class Thought:
    """The server sends this piece of reasoning in the protocol's own field for it."""

    text: str


class Fault(Enum):
    BLOCKED = "a safety filter stops the answer"
    EMPTY = "the answer ends well, with no text"
    CUT_OFF = "the answer reaches its token limit halfway"
    DROP = "the connection dies halfway"


BLOCKED, EMPTY, CUT_OFF, DROP = Fault
