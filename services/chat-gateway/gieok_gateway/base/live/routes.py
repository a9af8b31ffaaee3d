from litestar import get
from litestar.di import NamedDependency
from litestar.response import Stream

from gieok_gateway.base import sse
from gieok_gateway.base.accounts.schemas import User
from gieok_gateway.base.live.feed import Feed


@get("/v1/events", tags=["Conversations"], media_type=sse.MEDIA_TYPE)
async def follow_events(user: NamedDependency[User], feed: NamedDependency[Feed]) -> Stream:
    """Streams the server-sent events that keep a device in step.

    `conversation` `{conversation_id}`: it changed, began a reply or is gone. `memory`: a summary or an edit
    arrived. `prices`: a price changed. `wallet`: an admin changed the wallet. `resync`: events may have been
    missed, so read everything again. The stream opens with one.
    """
    return sse.stream(feed.events(user.id))


ROUTES = [follow_events]
