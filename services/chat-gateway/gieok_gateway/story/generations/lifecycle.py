"""The ways in which a generation ends without a reply in the story."""

from uuid import UUID

from gieok_contracts.gems import Hold
from gieok_gateway.base.charges.cashier import Cashier
from gieok_gateway.base.idempotency.keys import release_key
from gieok_gateway.base.live import feed
from gieok_gateway.story.generations import repository
from gieok_runtime.database import Connection
from gieok_runtime.problems import Conflict, Problem, Unavailable


class Busy(Conflict):
    def __init__(self) -> None:
        super().__init__("reply_in_progress", "A reply is still being written. Wait for it, or stop it.")


class StoryChanged(Conflict):
    def __init__(self) -> None:
        super().__init__("story_changed", "The conversation changed while the reply was being written.")


class Interrupted(Unavailable):
    def __init__(self) -> None:
        super().__init__("interrupted", "The server lost this reply. Send it again.")


async def abandon(
    db: Connection,
    cashier: Cashier,
    user_id: UUID,
    conversation_id: UUID,
    why: Problem,
    only: UUID | None = None,
    *,
    written: str = "",
) -> bool:
    """Gives up the conversation's active generation, if it has one. The typed text stays as its draft.

    It is free unless someone has read some of it. `written` is its text, where the caller has it all.
    """
    if not (ended := await repository.fail(db, user_id, conversation_id, only, why.body)):
        return False
    if ended.streamed and ended.reason and (written or ended.text).strip():
        await cashier.spend(db, user_id, Hold(id=ended.id, amount=ended.amount), ended.reason)
    else:
        await cashier.release(db, user_id, ended.id)
    await release_key(db, user_id, ended.idempotency_key)
    if ended.attached_to:
        await feed.announce(db, user_id, "conversation", conversation_id)
    return True
