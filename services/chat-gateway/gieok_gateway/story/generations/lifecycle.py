"""A generation begins by locking its conversation. It is then finished and charged, or abandoned."""

from uuid import UUID

from gieok_contracts.gems import Hold
from gieok_gateway.base.charges.billing import Billing
from gieok_gateway.base.idempotency.keys import release_key
from gieok_gateway.base.live import feed
from gieok_gateway.story.generations import repository
from gieok_gateway.story.generations.records import Generation, GenerationOptions, GenerationState, Price
from gieok_runtime.database import Connection
from gieok_runtime.problems import Conflict, NotFound, Problem, Unavailable


class Busy(Conflict):
    def __init__(self) -> None:
        super().__init__("reply_in_progress", "A reply is still being written. Wait for it, or stop it.")


class StoryChanged(Conflict):
    def __init__(self) -> None:
        super().__init__("story_changed", "The conversation changed while the reply was being written.")


class Interrupted(Unavailable):
    def __init__(self) -> None:
        super().__init__("interrupted", "The server lost this reply. Send it again.")


async def begin(
    db: Connection,
    generation: Generation,
    options: GenerationOptions,
    key: bytes | None,
    lease_seconds: float,
) -> None:
    """Locks the conversation, or raises `Busy` if another reply has it."""
    begun = await repository.begin(db, generation, options, key, lease_seconds)
    if not begun:
        raise NotFound("conversation") if begun is None else Busy()
    if options.locks_conversation:
        await feed.announce(db, generation.user_id, "conversation", generation.conversation_id)


async def latest_state(db: Connection, user_id: UUID, conversation_id: UUID) -> GenerationState | None:
    """Returns the conversation's latest generation, whether it is under way or has ended."""
    return await repository.latest(db, user_id, conversation_id)


async def active_generation(db: Connection, user_id: UUID, conversation_id: UUID) -> Generation | None:
    saved = await latest_state(db, user_id, conversation_id)
    return saved.generation if saved and saved.state == "active" else None


async def finish(db: Connection, billing: Billing, generation: Generation, price: Price) -> None:
    """Unlocks and charges, in the transaction that stores the reply. It fails if that was given up."""
    if not await repository.finish(db, generation):
        raise StoryChanged
    await charge(db, billing, generation, price)


async def charge(db: Connection, billing: Billing, generation: Generation, price: Price) -> None:
    """Spends the generation's hold, which goes by the generation's id."""
    if price.waived:
        await billing.release(db, generation.user_id, generation.id)
    await billing.spend(db, generation.user_id, Hold(id=generation.id, amount=price.amount), price.reason)


async def discard_draft(db: Connection, user_id: UUID, conversation_id: UUID) -> None:
    """Deletes the text that a failed turn left behind."""
    await repository.discard_draft(db, user_id, conversation_id)


async def abandon(
    db: Connection,
    billing: Billing,
    user_id: UUID,
    conversation_id: UUID,
    why: Problem,
    only: UUID | None = None,
    *,
    written: str | None = None,
) -> bool:
    """Gives up the conversation's active generation, if it has one. The typed text stays as its draft.

    It is free unless someone has read some of it. `written` is its text, where the caller has it all.
    """
    if not (ended := await repository.fail(db, user_id, conversation_id, only, why.body)):
        return False
    was_read = ended.streamed and (ended.text if written is None else written).strip()
    if was_read and ended.reason and ended.amount:
        await billing.spend(db, user_id, Hold(id=ended.id, amount=ended.amount), ended.reason)
    else:
        await billing.release(db, user_id, ended.id)
    await release_key(db, user_id, ended.idempotency_key)
    if ended.attached_to:
        await feed.announce(db, user_id, "conversation", conversation_id)
    return True
