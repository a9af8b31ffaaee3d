"""Makes every change to a story under its lock, and announces it in the same transaction."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime
from itertools import zip_longest
from uuid import UUID

from gieok_contracts.memory import Change
from gieok_contracts.numbers import NOTHING, Numbers
from gieok_gateway.base.live import feed
from gieok_gateway.story import conversations_repository as conversations
from gieok_gateway.story import events, windows
from gieok_gateway.story import messages_repository as messages
from gieok_gateway.story import timelines_repository as repository
from gieok_gateway.story.affinity import GROWTH
from gieok_gateway.story.context import ConversationContext
from gieok_gateway.story.events import Summarizer, Window
from gieok_gateway.story.messages import END, Message, numbers_of
from gieok_gateway.story.purge import purge
from gieok_gateway.story.reader import StoryReader
from gieok_gateway.story.timeline import Timeline
from gieok_gateway.story.timelines_repository import Batch, Counters
from gieok_runtime.database import Connection
from gieok_runtime.events.outbox import Outbox
from gieok_runtime.ids import new_id
from gieok_runtime.workload import record_stored_text

LIVE_WINDOWS = 4
"""More windows than this from one change are a backlog, and give way to other users' chats."""


class StoryEditor(StoryReader):
    """Collects changes to a locked story. `save` stores its counters and timelines, and adds the events."""

    def __init__(
        self,
        db: Connection,
        outbox: Outbox,
        context: ConversationContext,
        counters: Counters,
        *,
        is_current: bool,
    ) -> None:
        """`is_current` is False if the context's settings were loaded before the story was locked."""
        super().__init__(db, context)
        self._is_current = is_current
        self._outbox, self._counters = outbox, counters
        self._timelines = {self.timeline.id: self.timeline}
        self._forks: list[Timeline] = []
        self._posted: list[Message] = []
        self._windows: list[Window] = []
        self._queued: list[tuple[int, Change]] = []
        self._withdrawn = NOTHING

    @property
    def position(self) -> int:
        """This is the position of the newest message."""
        return self._counters.next_position - 1

    async def append(self, drafts: Sequence[Message], *, leave_last_unsealed: bool = False) -> list[Message]:
        """Adds messages, and seals the newest reply: it gets a number.

        The last may be left unsealed.
        """
        open_messages, sealed, added = await self.numbered(self.timeline.open), await self._seal(), []
        for draft in drafts:
            self._counters.next_position += 1
            unsealed = draft.hidden or (leave_last_unsealed and draft is drafts[-1])
            number = None if unsealed else self._number()
            added.append(
                replace(
                    draft, conversation_id=self.context.conversation_id, position=self.position, number=number
                )
            )
        self._posted += (joining := [message for message in (*sealed, *added) if message.number])
        self.timeline.live |= numbers_of(joining)
        self.timeline.open |= numbers_of(joining)
        await messages.add(self.db, self.timeline, added)
        await conversations.touch(self.db, self.timeline.user_id, self.context.conversation_id)
        open_messages = sorted([*open_messages, *joining], key=lambda each: each.position)
        due = windows.due(open_messages, self.context.settings.summary_interval)
        if due and not self._is_current:
            await self._refresh_context()
            due = windows.due(open_messages, self.context.settings.summary_interval)
        await self._close(self.timeline, due)
        return added

    async def add_reply(self, asked: Sequence[Message], reply: Message, *, as_variant: bool) -> list[Message]:
        """Adds a reply after the messages that it answers, or as a variant of the message with its id.

        Returns the messages as they are stored, with the reply last.
        """
        if not as_variant:
            return await self.append([*asked, reply], leave_last_unsealed=True)
        old = await self.message(reply.id)
        await self.rewrite(old, new := old.with_variant(reply.text, reply.origin))
        await conversations.touch(self.db, self.timeline.user_id, self.context.conversation_id)
        return [new]

    async def rewrite(self, old: Message, new: Message) -> Numbers:
        """Puts new text at the same position. Returns the number that left, if the message had one."""
        self._counters.retractions += new.text != old.text
        if old.number is None or new.text == old.text:
            await messages.update(self.db, self.timeline.user_id, new)
            return NOTHING
        number, gone = self._number(), Numbers.of([old.number])
        await messages.update(self.db, self.timeline.user_id, new := replace(new, number=number))
        if holders := [each for each in await self._with_inheriting_forks() if old.number in each.live]:
            self._posted.append(new)
        for timeline in holders:
            await self._withdraw(timeline, gone, instead=Numbers.of([number]))
        return gone

    async def remove(self, first: int, last: int = END) -> Numbers:
        """Deletes this conversation's messages between two positions. Returns their numbers."""
        self._counters.retractions += 1
        gone = await messages.delete(self.db, self.context, first, last)
        for timeline in await self._with_inheriting_forks():
            await self._withdraw(timeline, gone)
        return gone

    async def forks_showing(self, gone: Numbers) -> list[UUID]:
        """Returns the forks that still display these messages."""
        return await messages.displaying(self.db, self.timeline, gone)

    async def fork(self, conversation_id: UUID, last: int = END) -> None:
        """Makes a timeline with all that was live up to a position, and a copy of this conversation in it."""
        beside = await conversations.of_timeline(self.db, self.timeline)
        beside.remove(self.context.conversation_id)
        fork = replace(self.timeline, id=new_id(), inherits=(*self.timeline.inherits, *beside))
        self._timelines[fork.id] = fork
        self._forks.append(fork)
        await repository.save_timeline(self.db, fork)
        await conversations.add(
            self.db,
            fork,
            conversation_id,
            self.context.character_id,
            self.context.title,
            self.context.conversation_id,
        )
        await messages.copy(self.db, self.context, last, into=conversation_id)
        await self._withdraw(fork, await self.numbers_after(last))

    async def forget(self) -> None:
        """Nothing so far is shown to the model, recalled or summarized again. The messages stay."""
        self._counters.retractions += 1
        await self._seal()
        await self._withdraw(self.timeline, self.timeline.live)
        self.timeline.inherits = ()

    async def close_window(self) -> None:
        """Closes the open window early, so that its summary cannot come after a hand edit and overrule it."""
        await self._close(self.timeline, windows.split(await self.numbered(self.timeline.open)))

    async def reserve_edits(self, count: int) -> list[int]:
        numbers, now = [self._number() for _ in range(count)], datetime.now(UTC)
        await self._add(self.timeline, [Batch(each, each, NOTHING, self.position, now) for each in numbers])
        return numbers

    async def queue_edits(self, changes: Sequence[tuple[Change, Message]]) -> None:
        """Each edit is dated by its message. It commits now, and memory-writer makes it later."""
        batches = []
        for change, message in changes:
            self._queued.append((number := self._number(), change))
            batches.append(Batch(number, number, NOTHING, message.position, message.at, queued=True))
        await self._add(self.timeline, batches)

    async def save(self) -> None:
        user_id, story_id = self.timeline.user_id, self.timeline.story_id
        await repository.save_counters(self.db, user_id, story_id, self._counters)
        for timeline in self._timelines.values():
            timeline.version += 1
            await repository.save_timeline(self.db, timeline)
        await self._outbox.add(
            self.db,
            *map(events.forked, self._forks),
            *events.posted(user_id, story_id, self._posted),
            *events.edited(self.timeline, self.position, self._queued),
            *(events.summarize(self.context, window) for window in self._windows),
        )
        record_stored_text(each.text for each in self._posted)
        if self._withdrawn:
            await purge(self.db, self._outbox, user_id, story_id, self._withdrawn)
        await feed.announce(self.db, user_id, "conversation", self.context.conversation_id)

    def _number(self) -> int:
        self._counters.next_number += 1
        return self._counters.next_number - 1

    async def _refresh_context(self) -> None:
        """A summary is made and charged by the settings that are in force when its window closes."""
        if not self._is_current:
            current = await conversations.context(self.db, self.context.user, self.context.conversation_id)
            self.context, self._is_current = replace(current, timeline=self.timeline), True

    async def _seal(self) -> list[Message]:
        sealed = [replace(each, number=self._number()) for each in await self.unsealed()]
        for reply in sealed:
            await messages.update(self.db, self.timeline.user_id, reply)
        return sealed

    async def _with_inheriting_forks(self) -> list[Timeline]:
        heirs = await repository.heirs(self.db, self.timeline, self.context.conversation_id)
        return [self.timeline, *(self._timelines.setdefault(heir.id, heir) for heir in heirs)]

    async def _withdraw(self, timeline: Timeline, numbers: Numbers, instead: Numbers = NOTHING) -> None:
        """The windows over these numbers leave with them, and what survives of each is summarized again."""
        if not (gone := numbers & timeline.live):
            return
        broken = await repository.windows_over(self.db, timeline, gone)
        self._withdrawn |= (leaving := gone | Numbers.of(window.number for window in broken))
        timeline.live = (timeline.live - leaving) | instead
        timeline.open = (timeline.open - gone) | (NOTHING if broken else instead)
        survivors = {each: rest for each in broken if (rest := (each.messages - gone) | instead)}
        loaded = await messages.numbered(self.db, timeline, Numbers.union(survivors.values()))
        found = {message.number: message for message in loaded}
        repairs: list[list[Message]] = []
        repaired: list[Batch | None] = []
        for window, rest in survivors.items():
            # Edits may have grown it past the size cap. Its first part then takes its place.
            parts = windows.split(sorted((found[number] for number in rest), key=lambda each: each.position))
            repairs += parts
            repaired += [window, *[None] * (len(parts) - 1)]
        await self._close(timeline, repairs, repaired)

    async def _close(
        self, timeline: Timeline, full: Sequence[Sequence[Message]], repaired: Sequence[Batch | None] = ()
    ) -> None:
        """Makes a window of each group of messages. For repairs, `repaired` has the windows replaced."""
        if not full:
            return
        await self._refresh_context()
        after = await repository.waiting_before(self.db, timeline, full[0][-1].position)
        batches = []
        for window, old in zip_longest(full, repaired):
            number, last = self._number(), window[-1]
            batch = Batch(
                number, old.first_number if old else number, numbers_of(window), last.position, last.at
            )
            summarizer: Summarizer = "free" if repaired else "chosen"
            if old and old.paid_repairs:
                batch, summarizer = replace(batch, paid_repairs=old.paid_repairs - 1), "prepaid"
            batches.append(batch)
            self._windows.append(Window(timeline, batch, after, window, len(full) > LIVE_WINDOWS, summarizer))
            after = number
        await self._add(timeline, batches)

    async def _add(self, timeline: Timeline, batches: Sequence[Batch]) -> None:
        timeline.live |= Numbers.of(batch.number for batch in batches)
        timeline.open -= Numbers.union(batch.messages for batch in batches)
        await repository.add_batches(self.db, timeline, batches, GROWTH[self.context.settings.growth_preset])
