from typing import Annotated, Any
from uuid import UUID

from litestar import Request, Response, Router, delete, get, post
from litestar.di import NamedDependency
from litestar.params import FromPath, HeaderParameter, JSONBody
from litestar.response import Stream

from gieok_gateway.base import sse
from gieok_gateway.base.accounts.schemas import User
from gieok_gateway.base.api import MaxPrice
from gieok_gateway.base.idempotency.keys import IdempotencyKey, ids_under
from gieok_gateway.story.generations import lifecycle
from gieok_gateway.story.generations.records import Generation
from gieok_gateway.story.generations.replies import Replies
from gieok_gateway.story.messages import Message
from gieok_gateway.story.reader import load_context
from gieok_gateway.story.schemas import Text
from gieok_gateway.turns.answers import TurnAnswers
from gieok_gateway.turns.input_check import check_input
from gieok_gateway.turns.preview import preview_turn
from gieok_gateway.turns.requests import ChatTurn
from gieok_gateway.turns.schemas import Given, TurnAnswer
from gieok_gateway.turns.triggers import Retry, UserMessage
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
    idempotency: NamedDependency[IdempotencyKey],
    turns: NamedDependency[Turns],
    answers: NamedDependency[TurnAnswers],
    max_price: MaxPrice = None,
) -> Response[TurnAnswer]:
    """Takes a turn, at the price of the conversation's model.

    With `Accept: text/event-stream` the answer is events: `delta` `{text}`, then `done` or `error`.
    A `reset` says to drop the text so far, as when it turns out to be the model's thoughts.
    The reply is finished and charged once even if you disconnect. If it breaks off after some of it was
    streamed, that is kept and charged, and `interrupted` gives the cause. If it fails otherwise, nothing is
    charged, and the text is kept as the conversation's `draft`.
    """
    check_input([("text", data.text)])
    turn = ChatTurn(
        user, conversation_id, UserMessage(Message("user", data.text)), max_price, _wants_events(request)
    )
    return await _respond(turn, idempotency, turns, answers)


@post("/regenerate", status_code=200)
async def regenerate(
    request: Request[Any, Any, Any],
    conversation_id: FromPath[UUID],
    user: NamedDependency[User],
    idempotency: NamedDependency[IdempotencyKey],
    turns: NamedDependency[Turns],
    answers: NamedDependency[TurnAnswers],
    max_price: MaxPrice = None,
) -> Response[TurnAnswer]:
    """Adds a variant of the last reply, at its model's `regenerate_price`. It answers as a turn does."""
    turn = ChatTurn(user, conversation_id, Retry(), max_price, _wants_events(request))
    return await _respond(turn, idempotency, turns, answers)


@get("/stream", media_type=sse.MEDIA_TYPE)
async def resume_stream(
    conversation_id: FromPath[UUID],
    user: NamedDependency[User],
    database: NamedDependency[Database],
    answers: NamedDependency[TurnAnswers],
    offset: Offset = 0,
    turn_key: TurnKey = None,
) -> Stream:
    """Streams the events of the latest reply, whether it is under way or has ended."""
    return sse.stream(answers.events(user, await _wanted(database, user, conversation_id, turn_key), offset))


@post("/stop", status_code=200)
async def stop_reply(
    conversation_id: FromPath[UUID],
    user: NamedDependency[User],
    database: NamedDependency[Database],
    replies: NamedDependency[Replies],
    answers: NamedDependency[TurnAnswers],
    turn_key: TurnKey = None,
) -> TurnAnswer:
    """What was written so far becomes the reply, and is charged. With nothing written, the answer is 409."""
    await replies.stop(generation := await _wanted(database, user, conversation_id, turn_key))
    return await answers.whole(user, generation)


@delete("/draft")
async def discard_draft(
    conversation_id: FromPath[UUID], user: NamedDependency[User], database: NamedDependency[Database]
) -> None:
    """Forgets the text of a turn that failed."""
    async with database.connection() as db:
        await load_context(db, user, conversation_id)
        await lifecycle.discard_draft(db, user.id, conversation_id)


@get("/messages/{message_id:uuid}/given")
async def get_given(
    conversation_id: FromPath[UUID],
    message_id: FromPath[UUID],
    user: NamedDependency[User],
    answers: NamedDependency[TurnAnswers],
) -> Given:
    """Lists the memories and messages that a reply was given."""
    return await answers.given(user, conversation_id, message_id)


def _wants_events(request: Request[Any, Any, Any]) -> bool:
    return sse.MEDIA_TYPE in request.headers.get("accept", "")


async def _respond(
    turn: ChatTurn, idempotency: IdempotencyKey, turns: Turns, answers: TurnAnswers
) -> Response[Any]:
    generation, begun = await turns.take(turn, idempotency)
    if turn.streamed:
        return sse.stream(answers.events(turn.user, generation, turn=begun))
    return Response(await answers.whole(turn.user, generation, begun))


async def _wanted(database: Database, user: User, conversation_id: UUID, key: str | None) -> Generation:
    async with database.connection() as db:
        if key:
            for route in ("messages", "regenerate"):
                if ids := await ids_under(db, user.id, f"/v1/conversations/{conversation_id}/{route}", key):
                    return Generation(user.id, *ids)
        elif saved := await lifecycle.latest_state(db, user.id, conversation_id):
            return saved.generation
    raise NotFound("reply")


ROUTES = [
    Router(
        "/v1/conversations/{conversation_id:uuid}",
        tags=["Turns"],
        route_handlers=[
            send_message,
            regenerate,
            resume_stream,
            stop_reply,
            discard_draft,
            get_given,
            preview_turn,
        ],
    )
]
