"""Closes windows, and asks again for those that a change has broken."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field, replace
from itertools import zip_longest

from gieok_contracts.numbers import Numbers
from gieok_gateway.story import claims_repository, windows
from gieok_gateway.story import messages_repository as messages
from gieok_gateway.story import timelines_repository as repository
from gieok_gateway.story.claims import by_message, cut_at_details
from gieok_gateway.story.events import Summarizer, Window
from gieok_gateway.story.messages import Message, numbers_of
from gieok_gateway.story.timeline import Timeline
from gieok_gateway.story.timelines_repository import Batch
from gieok_runtime.database import Connection

LIVE_WINDOWS = 4
"""More windows than this from one change are a backlog, and give way to other users' chats."""


@dataclass
class SummaryRequests:
    """Collects the windows that one change to a locked story asks memory-writer for."""

    db: Connection
    next_number: Callable[[], int]
    save: Callable[[Sequence[Batch]], Awaitable[None]]
    windows: list[Window] = field(default_factory=list)

    async def close(
        self, timeline: Timeline, full: Sequence[Sequence[Message]], summarizer: Summarizer
    ) -> None:
        """Makes a window of each group of open messages."""
        if full:
            await self._ask(timeline, full, (), summarizer)

    async def repair(
        self, timeline: Timeline, survivors: dict[Batch, Numbers], *, retelling: bool = False
    ) -> None:
        """Makes a window in place of each old one, of the messages that it has now."""
        loaded = await messages.numbered(self.db, timeline, Numbers.union(survivors.values()))
        found = {message.number: message for message in loaded}
        repairs: list[list[Message]] = []
        repaired: list[Batch | None] = []
        for window, rest in survivors.items():
            # Edits may have grown it past the size cap. Its first part then takes its place.
            held = sorted((found[number] for number in rest), key=lambda each: each.position)
            parts = [held] if retelling else windows.split(held)
            repairs += parts
            repaired += [window, *[None] * (len(parts) - 1)]
        if repairs:
            await self._ask(timeline, repairs, repaired, "free", retelling=retelling)

    async def _ask(
        self,
        timeline: Timeline,
        groups: Sequence[Sequence[Message]],
        repaired: Sequence[Batch | None],
        summarizer: Summarizer,
        *,
        retelling: bool = False,
    ) -> None:
        after = await repository.waiting_before(self.db, timeline, groups[0][-1].position)
        claims = await claims_repository.live_over(self.db, timeline, Numbers.union(map(numbers_of, groups)))
        on_message = by_message(claims)
        groups = groups if repaired else cut_at_details(groups, claims)
        for group, old in zip_longest(groups, repaired):
            number, last, held = self.next_number(), group[-1], numbers_of(group)
            first = old.first_number if old else number
            batch, writer = (
                Batch(number, first, held, last.position, last.at, retelling=retelling),
                summarizer,
            )
            if old and old.paid_repairs and not retelling:
                batch, writer = replace(batch, paid_repairs=old.paid_repairs - 1), "prepaid"
            claimed = list({each.number: each for number in held for each in on_message[number]}.values())
            self.windows.append(
                Window(timeline, batch, after, group, len(groups) > LIVE_WINDOWS, writer, claimed)
            )
            after = number
        batches = [each.batch for each in self.windows[-len(groups) :]]
        timeline.live |= Numbers.of(each.number for each in batches)
        timeline.open -= Numbers.union(each.messages for each in batches)
        await self.save(batches)
