from typing import Annotated, Any
from uuid import UUID

from litestar import Request, Response, Router, delete, get, post
from litestar.di import NamedDependency
from litestar.params import FromPath, HeaderParameter, JSONBody
from litestar.response import Stream

from gieok_gateway.base import sse
from gieok_gateway.base.accounts.schemas import User
from gieok_gateway.base.api import MaxPrice
from gieok_gateway.base.idempotency.keys import Once, ids_under
from gieok_gateway.story import conversations_repository as conversations
from gieok_gateway.story.generations import repository
from gieok_gateway.story.generations.replies import Replies
from gieok_gateway.story.generations.repository import Generation
from gieok_gateway.story.messages import Message
from gieok_gateway.story.schemas import Text
from gieok_gateway.turns.orders import Send
from gieok_gateway.turns.outcome import Given, Outcomes, TurnAnswer
from gieok_gateway.turns.turn import Turns
from gieok_runtime.database import Database
from gieok_runtime.problems import NotFound

Offset = Annotated[
    int, HeaderParameter(name="Last-Event-ID", ge=0, description="The id of the last delta received.")
]
TurnKey = Annotated[
    str | None,
    HeaderParameter(
        name="Idempotency-Key",
        max_length=255,
        description="The key that a turn was sent under, to mean that turn and not the latest. "
        "The answer is 404 if it never arrived, or failed.",
    ),
]


@post("/messages", status_code=200)
async def send_message(
    request: Request[Any, Any, Any],
    conversation_id: FromPath[UUID],
    data: JSONBody[Text],
    user: NamedDependency[User],
    once: NamedDependency[Once],
    turns: NamedDependency[Turns],
    outcomes: NamedDependency[Outcomes],
    max_price: MaxPrice = None,
) -> Response[TurnAnswer]:
    """Takes a turn, at the price of `chat_message`.

    With `Accept: text/event-stream` the answer is events: `delta` `{text}`, then `done` or `error`.
    The reply is finished and charged once even if you disconnect. If it breaks off after some of it was
    streamed, that is kept and charged, and `interrupted` gives the cause. If it fails otherwise, nothing is
    charged, and the text is kept as the conversation's `draft`.
    """
    order = Send(user, conversation_id, Message("user", data.text), max_price, _wants_events(request))
    return await _respond(order, once, turns, outcomes)


@post("/regenerate", status_code=200)
async def regenerate(
    request: Request[Any, Any, Any],
    conversation_id: FromPath[UUID],
    user: NamedDependency[User],
    once: NamedDependency[Once],
    turns: NamedDependency[Turns],
    outcomes: NamedDependency[Outcomes],
    max_price: MaxPrice = None,
) -> Response[TurnAnswer]:
    """A new variant of the last reply, at the price of `regenerate`. It answers as a turn does."""
    order = Send(user, conversation_id, None, max_price, _wants_events(request))
    return await _respond(order, once, turns, outcomes)


@get("/stream", media_type=sse.MEDIA_TYPE)
async def resume_stream(
    conversation_id: FromPath[UUID],
    user: NamedDependency[User],
    database: NamedDependency[Database],
    outcomes: NamedDependency[Outcomes],
    offset: Offset = 0,
    turn_key: TurnKey = None,
) -> Stream:
    """The events of the latest reply, whether it is under way or has ended."""
    return sse.stream(outcomes.events(user, await _wanted(database, user, conversation_id, turn_key), offset))


@post("/stop", status_code=200)
async def stop_reply(
    conversation_id: FromPath[UUID],
    user: NamedDependency[User],
    database: NamedDependency[Database],
    replies: NamedDependency[Replies],
    outcomes: NamedDependency[Outcomes],
    turn_key: TurnKey = None,
) -> TurnAnswer:
    """What was written so far becomes the reply, and is charged. With nothing written, the answer is 409."""
    await replies.stop(generation := await _wanted(database, user, conversation_id, turn_key))
    return await outcomes.answer(user, generation)


@delete("/draft")
async def discard_draft(
    conversation_id: FromPath[UUID], user: NamedDependency[User], database: NamedDependency[Database]
) -> None:
    """Forgets the text of a turn that failed."""
    async with database.connection() as db:
        await conversations.one(db, user.id, conversation_id)
        await repository.discard_draft(db, user.id, conversation_id)


@get("/messages/{message_id:uuid}/given")
async def get_given(
    conversation_id: FromPath[UUID],
    message_id: FromPath[UUID],
    user: NamedDependency[User],
    outcomes: NamedDependency[Outcomes],
) -> Given:
    """The memories and messages that a reply was given."""
    return await outcomes.given(user, conversation_id, message_id)


def _wants_events(request: Request[Any, Any, Any]) -> bool:
    return sse.MEDIA_TYPE in request.headers.get("accept", "")


async def _respond(order: Send, once: Once, turns: Turns, outcomes: Outcomes) -> Response[Any]:
    generation, begun = await turns.take(order, once)
    if order.streamed:
        return sse.stream(outcomes.events(order.user, generation, own=begun is not None))
    return Response(await outcomes.answer(order.user, generation))


async def _wanted(database: Database, user: User, conversation_id: UUID, key: str | None) -> Generation:
    async with database.connection() as db:
        if key:
            for route in ("messages", "regenerate"):
                if ids := await ids_under(db, user.id, f"/v1/conversations/{conversation_id}/{route}", key):
                    return Generation(user.id, *ids)
        elif saved := await repository.latest(db, user.id, conversation_id):
            return saved.generation
    raise NotFound("reply")


ROUTES = [
    Router(
        "/v1/conversations/{conversation_id:uuid}",
        tags=["Turns"],
        route_handlers=[send_message, regenerate, resume_stream, stop_reply, discard_draft, get_given],
    )
]
