"""Makes every change to a story under its lock, and announces it in the same transaction."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from uuid import UUID

from gieok_contracts import words
from gieok_contracts.memory import Change
from gieok_contracts.numbers import NOTHING, Numbers
from gieok_gateway.base.live import feed
from gieok_gateway.story import claims_repository, events, windows
from gieok_gateway.story import conversations_repository as conversations
from gieok_gateway.story import messages_repository as messages
from gieok_gateway.story import timelines_repository as repository
from gieok_gateway.story.affinity import GROWTH
from gieok_gateway.story.claims import Claim, wordings
from gieok_gateway.story.context import ConversationContext
from gieok_gateway.story.messages import END, Message, numbers_of
from gieok_gateway.story.purge import purge
from gieok_gateway.story.reader import Parting, StoryReader
from gieok_gateway.story.summaries import SummaryRequests
from gieok_gateway.story.timeline import Timeline
from gieok_gateway.story.timelines_repository import Batch, Counters
from gieok_runtime.database import Connection
from gieok_runtime.events.outbox import Outbox
from gieok_runtime.ids import new_id
from gieok_runtime.workload import record_stored_text


class StoryEditor(StoryReader):
    """Collects changes to a locked story. `save` stores its counters and timelines, and adds the events."""

    def __init__(
        self,
        db: Connection,
        outbox: Outbox,
        context: ConversationContext,
        counters: Counters,
        originals: Mapping[UUID, Message],
        *,
        is_current: bool,
    ) -> None:
        """`is_current` is False if the context's settings were loaded before the story was locked.

        A message that is added under an id in `originals` takes on the claims on the message there.
        """
        super().__init__(db, context)
        self._originals, self._is_current = originals, is_current
        self._outbox, self._counters = outbox, counters
        self._timelines = {self.timeline.id: self.timeline}
        self._forks: list[Timeline] = []
        self._posted: list[Message] = []
        self._summaries = SummaryRequests(db, self._number, self._save_batches)
        self._queued: list[tuple[int, Change]] = []
        self._withdrawn = NOTHING

    @property
    def position(self) -> int:
        """This is the position of the newest message."""
        return self._counters.next_position - 1

    async def append(self, drafts: Sequence[Message], *, leave_last_unsealed: bool = False) -> list[Message]:
        """Adds messages, and closes the windows that they fill."""
        waiting = await self.numbered(self.timeline.open)
        posted, added = len(self._posted), await self.add(drafts, leave_last_unsealed=leave_last_unsealed)
        await self.close_due(sorted([*waiting, *self._posted[posted:]], key=lambda each: each.position))
        return added

    async def add(self, drafts: Sequence[Message], *, leave_last_unsealed: bool = False) -> list[Message]:
        """Adds messages, and seals the newest reply: it gets a number. The last may be left unsealed."""
        sealed, added = await self._seal(), []
        for draft in drafts:
            self._counters.next_position += 1
            unsealed = draft.hidden or (leave_last_unsealed and draft is drafts[-1])
            number = None if unsealed else self._number()
            added.append(
                replace(
                    draft, conversation_id=self.context.conversation_id, position=self.position, number=number
                )
            )
        self._join([message for message in (*sealed, *added) if message.number])
        await messages.add(self.db, self.timeline, added)
        await conversations.touch(self.db, self.timeline.user_id, self.context.conversation_id)
        await self._extend_claims(
            [(self._originals[each.id], each) for each in added if each.id in self._originals]
        )
        return added

    async def close_due(self, waiting: Sequence[Message]) -> None:
        """Closes the full windows among the timeline's open messages, which are `waiting`."""
        due = windows.due(waiting, self.context.settings.summary_interval)
        if due and not self._is_current:
            await self._refresh_context()
            due = windows.due(waiting, self.context.settings.summary_interval)
        await self._summaries.close(self.timeline, due, "chosen")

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
        await self._extend_claims([(old, new)])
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

    async def fork(self, conversation_id: UUID, last: int = END, sent: Sequence[Message] = ()) -> Parting:
        """Makes a timeline with all that was live up to a position, and a copy of this conversation in it.

        `sent` are the messages that will be added to it.
        """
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
        parting, withdrawn = await self.parting(last, sent), self._withdrawn
        await self._withdraw(fork, parting.left)
        self._withdrawn = withdrawn  # The parent still holds it all, so there is nothing to purge.
        return parting

    async def forget(self) -> None:
        """Nothing so far is shown to the model, recalled or summarized again. The messages stay."""
        self._counters.retractions += 1
        await self._seal()
        await self._withdraw(self.timeline, self.timeline.live)
        self.timeline.inherits = ()

    async def close_window(self) -> None:
        """Closes the open window early, so that its summary cannot come after a hand edit and overrule it.

        Nobody asked for that summary, so it is free.
        """
        await self._summaries.close(
            self.timeline, windows.split(await self.numbered(self.timeline.open)), "free"
        )

    async def reserve_edits(self, count: int) -> list[int]:
        """Returns a number for each edit that memory-writer is about to be asked for."""
        return await self._add_edits([(self.position, datetime.now(UTC))] * count, queued=False)

    async def reserved_edits(self) -> Numbers:
        """Returns the numbers of the story's edits that are reserved, and not stored yet."""
        return await repository.reserved_edits(self.db, self.timeline)

    async def add_claims(self, claims: Sequence[Claim]) -> None:
        """Puts the claims of reserved edits in force. A newest reply that repeats one is sealed and muted."""
        self._counters.retractions += 1
        said = {each.id: words.fingerprint(" ".join(wordings(each))) for each in await self.unsealed()}
        if any(claim.is_repeated_in(text) for claim in claims for text in said.values()):
            self._join(sealed := await self._seal())
            claims = [
                claim.muting(numbers_of(each for each in sealed if claim.is_repeated_in(said[each.id])))
                for claim in claims
            ]
        await claims_repository.add(self.db, self.timeline, claims)

    async def queue_edits(self, changes: Sequence[tuple[Change, Claim | None, Message]]) -> None:
        """Each edit is dated by its message. It commits now, and memory-writer makes it later."""
        numbers = await self._add_edits([(each.position, each.at) for *_, each in changes], queued=True)
        numbered = list(zip(numbers, changes, strict=True))
        self._queued += [(number, change) for number, (change, _, _) in numbered]
        claims = [replace(claim, number=number) for number, (_, claim, _) in numbered if claim]
        await claims_repository.add(self.db, self.timeline, claims)

    async def withdraw_edits(self, numbers: Numbers, orphans: Sequence[Claim]) -> None:
        """The edits of `orphans` have outlived their messages. Forks that lost those too lose the edits."""
        await self._withdraw(self.timeline, numbers)
        for heir in await self._heirs() if orphans else ():
            await self._withdraw(
                heir, Numbers.of(each.number for each in orphans if not each.origin & heir.live)
            )

    async def retell(self, numbers: Numbers, summarized: Numbers) -> None:
        """Asks again for the details of these messages. A window that is not `summarized` starts anew."""
        found = await repository.windows_over(self.db, self.timeline, numbers) if numbers else []
        found = [each for each in found if each.messages & numbers]
        self._leave(
            self.timeline,
            Numbers.of(each.number for each in found if each.retelling or each.number not in summarized),
        )
        for retelling in (False, True):
            wanted = [
                each for each in found if not each.retelling and (each.number in summarized) == retelling
            ]
            await self._summaries.repair(
                self.timeline, {each: each.messages for each in wanted}, retelling=retelling
            )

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
            *(events.summarize(self.context, window) for window in self._summaries.windows),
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

    def _join(self, numbered: Sequence[Message]) -> None:
        self._posted += numbered
        self.timeline.live |= numbers_of(numbered)
        self.timeline.open |= numbers_of(numbered)

    async def _seal(self) -> list[Message]:
        sealed = [replace(each, number=self._number()) for each in await self.unsealed()]
        for reply in sealed:
            await messages.update(self.db, self.timeline.user_id, reply)
        return sealed

    async def _heirs(self, conversation_id: UUID | None = None) -> list[Timeline]:
        found = await repository.heirs(self.db, self.timeline, conversation_id)
        return [self._timelines.setdefault(heir.id, heir) for heir in found]

    async def _with_inheriting_forks(self) -> list[Timeline]:
        return [self.timeline, *await self._heirs(self.context.conversation_id)]

    async def _extend_claims(self, rewordings: Sequence[tuple[Message, Message]]) -> None:
        """Each pair is a message and the one that rewords or copies it."""
        if successors := {old.number: (old, new) for old, new in rewordings if old.number}:
            story, extended = (self.timeline.user_id, self.timeline.story_id), []
            for old in await claims_repository.over(self.db, *story, numbers := Numbers.of(successors)):
                claim = old
                for number in old.origin & numbers:
                    claim = claim.extended(*successors[number])
                extended += [claim] if claim != old else []
            await claims_repository.extend(self.db, self.timeline, extended)

    async def _withdraw(self, timeline: Timeline, numbers: Numbers, instead: Numbers = NOTHING) -> None:
        """The windows over these numbers leave with them, and what survives of each is summarized again."""
        if not (gone := numbers & timeline.live):
            return
        broken = await repository.windows_over(self.db, timeline, gone)
        self._leave(timeline, gone | Numbers.of(window.number for window in broken))
        timeline.live |= instead
        timeline.open = (timeline.open - gone) | (instead if gone & timeline.open else NOTHING)
        survivors = {
            each: rest
            for each in broken
            if not each.retelling
            and (rest := (each.messages - gone) | (instead if each.messages & gone else NOTHING))
        }
        await self._summaries.repair(timeline, survivors)

    def _leave(self, timeline: Timeline, numbers: Numbers) -> None:
        self._withdrawn |= numbers
        timeline.live -= numbers

    async def _add_edits(self, dates: Iterable[tuple[int, datetime]], *, queued: bool) -> list[int]:
        batches = []
        for position, at in dates:
            number = self._number()
            batches.append(Batch(number, number, NOTHING, position, at, queued=queued))
        self.timeline.live |= Numbers.of(each.number for each in batches)
        await self._save_batches(batches)
        return [each.number for each in batches]

    async def _save_batches(self, batches: Sequence[Batch]) -> None:
        await self._refresh_context()
        await repository.add_batches(
            self.db, self.timeline, batches, GROWTH[self.context.settings.growth_preset]
        )
