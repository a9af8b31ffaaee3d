"""Picks the chat out of a client's prompt: no instructions, examples, labelled notes or speakers' names."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

from gieok_contracts.base import Role
from gieok_gateway.features.completions import wording
from gieok_gateway.features.completions.schemas import ChatMessage
from gieok_models.thoughts import without_unopened_thought

CHAT_START = re.compile(r"^\[start a new (?:group )?chat\b[^\n]*\]$", re.IGNORECASE | re.MULTILINE)
LABEL = r"(?:author.?s? ?notes?|system(?: note)?|a/n|작가의? ?노트|시스템(?: ?노트)?)"
INSTRUCTIONS = (
    r"(?:pause your roleplay|ignore previous instructions|write your next reply|continue your last message)"
)
NOTE = re.compile(rf"^[\[(<]? ?(?:{LABEL} ?[:\]>]|{INSTRUCTIONS})", re.IGNORECASE)
ENCLOSED = re.compile(r"\[[^\[\]]*\]|<(\w[\w -]{0,40})>.*</\1>", re.DOTALL)
SPEAKER = re.compile(r"^([^\n:]{1,40}):\s+(?=\S)", re.MULTILINE)


@dataclass(frozen=True)
class Line:
    role: Role
    text: str
    """This is the text as it would be stored."""
    raw: str
    suspect: bool = False
    """It looks like a note, or was one before. Users write such lines too."""

    @cached_property
    def keys(self) -> tuple[str, ...]:
        nameless = self.raw[found.end() :] if (found := SPEAKER.match(self.raw)) else self.raw
        return tuple(map(wording.key, dict.fromkeys((self.text, self.raw, nameless))))

    @cached_property
    def digest(self) -> str:
        return wording.digest(self.text)


@dataclass(frozen=True)
class ClientChat:
    lines: Sequence[Line]
    others: Collection[str] = ()
    """These texts were sent, but as no part of the chat."""

    @cached_property
    def paragraphs(self) -> set[str]:
        return {each for line in self.lines for each in wording.paragraphs(line.raw)}


def read(messages: Sequence[ChatMessage], names: Collection[str]) -> ClientChat:
    """Returns the chat's lines, or none if it is no chat. `names` are those that the speakers go by."""
    spoken: list[tuple[ChatMessage, str]] = []
    others, started = set(), False
    for message in messages:
        if not (raw := message.content.strip()):
            continue
        *before, text = CHAT_START.split(raw)
        if before and not started:
            spoken, started = [], True  # What came before was example dialogue.
        if message.spoken and (text := _without_notes(text)):
            spoken.append((message, text))
        else:
            others.add(raw)
    if len(spoken) == 1 and _is_merged(spoken[0][1], names):
        return ClientChat([])
    prefixes = {role: {*names, *_usual_name(role, spoken)} for role in ("user", "assistant")}
    return ClientChat([_line(message, text, prefixes[message.role]) for message, text in spoken], others)


def _line(message: ChatMessage, text: str, names: Collection[str]) -> Line:
    if (found := SPEAKER.match(text)) and (found[1] in names or found[1] == message.name):
        text = text[found.end() :]
    role: Role = "user" if message.role == "user" else "assistant"
    if role == "assistant":
        text = without_unopened_thought(text) or text
    return Line(role, text, message.content.strip(), suspect=bool(ENCLOSED.fullmatch(text)))


def _without_notes(text: str) -> str:
    """A client may merge its notes into the message beside them, with a blank line between."""
    return "\n\n".join(part for part in text.strip().split("\n\n") if not NOTE.match(part.lstrip())).strip()


def _usual_name(role: str, spoken: Sequence[tuple[ChatMessage, str]]) -> list[str]:
    """Returns the name that nearly every line of a role begins with, if there is one."""
    found = [SPEAKER.match(text) for message, text in spoken if message.role == role]
    counts = Counter(each[1] for each in found if each)
    return [name for name, count in counts.items() if count >= max(2, len(found) - 1)]


def _is_merged(text: str, names: Collection[str]) -> bool:
    """True if the text is a whole chat in one message, as a client's summarizer sends it."""
    speakers = Counter(SPEAKER.findall(text))
    return len(speakers) > 1 and (max(speakers.values()) > 1 or not speakers.keys().isdisjoint(names))
