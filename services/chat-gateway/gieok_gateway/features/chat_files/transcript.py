"""Holds a chat that was read from a file, whichever program wrote it."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, tzinfo
from functools import cached_property
from typing import Any

from gieok_contracts.numbers import Numbers
from gieok_gateway.base.api import MAX_VARIANTS, TooLarge
from gieok_gateway.base.files.documents import Json
from gieok_gateway.base.files.report import Report
from gieok_gateway.features.chat_files.dates import read_moment
from gieok_gateway.features.chat_files.hand_edits import FiledEdit
from gieok_gateway.memory.schemas import BLOCK_CHARACTERS
from gieok_gateway.story.messages import Message
from gieok_models.excerpts import one_line

MAX_MESSAGES, MAX_SUMMARIES = 100_000, 5_000
TITLE_CHARACTERS = 200


@dataclass(frozen=True)
class Summary:
    text: str
    messages: Numbers
    """These are the indexes of the messages that it covers."""
    pinned: bool


@dataclass
class ChatFile:
    zone: tzinfo
    report: Report
    title: str = ""
    header: Json = field(default_factory=dict)
    """It has the shape of a SillyTavern header."""
    messages: list[Message] = field(default_factory=list)
    summaries: list[Summary] = field(default_factory=list)
    edits: list[FiledEdit] = field(default_factory=list)
    _places: list[str] = field(default_factory=list)
    _latest: datetime | None = None

    def texts(self) -> Iterator[tuple[str, str]]:
        """Yields the text of every variant, after its place in the file."""
        for where, message in zip(self._places, self.messages, strict=True):
            yield from ((where, variant["text"]) for variant in message.variants)

    def name(self, title: Any) -> None:
        self.title = one_line(title)[:TITLE_CHARACTERS] if isinstance(title, str) else ""

    def add(self, message: Message, date: Any, where: str) -> None:
        """Adds a message.

        Without a date, it takes the one before it or, at the start, the first that follows.
        """
        if len(self.messages) == MAX_MESSAGES:
            raise TooLarge(f"A chat may have {MAX_MESSAGES:,} messages.")
        if len(message.others) >= MAX_VARIANTS:
            raise TooLarge(f"{where.capitalize()} has more than {MAX_VARIANTS} swipes.")
        self._places.append(where)
        if blank := not message.text.strip():
            self.report.note("Messages without text are hidden", where)
        if (moment := read_moment(date, self.zone) if date else None) is None and date:
            self.report.note("Dates that cannot be read are taken from the nearest message", where)
        if moment and not self._latest:
            self.messages[:] = [replace(each, at=moment) for each in self.messages]
        self._latest = moment or self._latest
        self.messages.append(replace(message, at=self._latest or self._begun, hidden=message.hidden or blank))

    @cached_property
    def _begun(self) -> datetime:
        return read_moment(self.header.get("create_date"), self.zone) or datetime.now(UTC)

    def summarize(self, told: Iterable[tuple[str, Numbers, bool]]) -> None:
        """Adds summaries, after all messages. One that covers no visible message is left out."""
        shown = Numbers.of(index for index, message in enumerate(self.messages) if not message.hidden)
        spans = 0
        for number, (text, indexes, pinned) in enumerate(told, start=1):
            if not (sources := indexes & shown):
                self.report.note("Summaries of only hidden or missing messages are left out", str(number))
                continue
            for part in _parts(one_line(text)):
                self.summaries.append(Summary(part, sources, pinned))
                spans += len(sources.spans)
            if len(self.summaries) > MAX_SUMMARIES or spans > 2 * MAX_MESSAGES:
                raise TooLarge(f"A chat may have {MAX_SUMMARIES:,} summaries, each of its own stretch.")


def _parts(text: str) -> Sequence[str]:
    if len(text) > 20 * BLOCK_CHARACTERS:
        raise TooLarge(f"A summary may have {20 * BLOCK_CHARACTERS:,} characters.")
    return textwrap.wrap(text, BLOCK_CHARACTERS, break_on_hyphens=False)
