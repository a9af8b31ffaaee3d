from typing import Any
from uuid import UUID

from litestar import Response, Router, get, post
from litestar.di import NamedDependency
from litestar.params import JSONBody

from gieok_gateway.base import sse
from gieok_gateway.base.accounts.schemas import User
from gieok_gateway.base.api import MaxPrice
from gieok_gateway.base.idempotency.keys import IdempotencyKey
from gieok_gateway.catalog.characters.access import playable_character, playable_characters
from gieok_gateway.catalog.characters.schemas import CharacterDetail
from gieok_gateway.catalog.models.chat import ChatModels
from gieok_gateway.features.completions import answers, search, switch_routes, transcript
from gieok_gateway.features.completions.reading import split
from gieok_gateway.features.completions.schemas import MAX_BYTES, CompletionRequest
from gieok_gateway.features.completions.switch_routes import require_enabled
from gieok_gateway.features.completions.turn import CompletionTurn
from gieok_gateway.story.generations.replies import Replies
from gieok_gateway.turns.input_check import check_input
from gieok_gateway.turns.turn import Turns
from gieok_runtime.database import Database
from gieok_runtime.problems import Invalid, Problem

FRESH = ":fresh"
LISTED = 1_000
"""At most this many of the user's own characters are listed, and as many published ones."""


@get("/models")
async def list_models(user: NamedDependency[User], database: NamedDependency[Database]) -> dict[str, Any]:
    """Lists your characters and then the published ones, as OpenAI lists models."""
    async with database.connection() as db:
        await require_enabled(db)
        found = await playable_characters(db, user, LISTED)
    models = [
        {"id": each.id, "object": "model", "created": 0, "owned_by": "gieok", "name": each.name}
        for each in found
    ]
    return {"object": "list", "data": models}


@post("/chat/completions", status_code=200, request_max_body_size=MAX_BYTES)
async def create_completion(
    data: JSONBody[CompletionRequest],
    user: NamedDependency[User],
    idempotency: NamedDependency[IdempotencyKey],
    database: NamedDependency[Database],
    turns: NamedDependency[Turns],
    replies: NamedDependency[Replies],
    models: NamedDependency[ChatModels],
    max_price: MaxPrice = None,
) -> Response[Any]:
    """Answers OpenAI's chat completion, with memory, at the price of a reply from its chat model.

    The conversation and the branch are found from the messages alone. Errors take OpenAI's shape.
    """
    model, _, chat_model = data.model.partition("@")
    async with database.connection() as db:
        await require_enabled(db)
        if chat_model and chat_model not in await models.catalog(db):
            raise Problem("model_not_found", "What follows `@` must be one of /v1/chat-models.", status=404)
    if not any(message.content.strip() for message in data.messages):
        raise Invalid("messages: none of them has any text")
    character = await _character(database, user, model.removesuffix(FRESH))
    chat = transcript.read(data.messages, {user.name, character.name, character.nickname})
    found = await search.find(database, user, character, chat, fresh=model.endswith(FRESH))
    entering = [*found.plan.added, *found.plan.late, *filter(None, [found.plan.revised])]
    texts = [*(line.text for line in split(chat.lines)[1]), *(message.text for message in entering)]
    check_input(("messages", text) for text in texts)
    request = CompletionTurn(
        user, character.id, data, found.plan, found.source, max_price, chat_model or None
    )
    generation, turn = await turns.take(request, idempotency)
    reply = turn.reply if turn else await answers.repeated(database, replies, generation)
    if not data.stream:
        return Response(await answers.whole(data, reply))
    await answers.begun(reply)
    return sse.stream(answers.chunks(data, reply, resumable=idempotency.digest is not None))


async def _character(database: Database, user: User, model: str) -> CharacterDetail:
    unknown = Problem("model_not_found", "`model` must be a character's id: see /v1/models.", status=404)
    try:
        character_id = UUID(model)
    except ValueError:
        raise unknown from None
    async with database.connection() as db:
        if character := await playable_character(db, user, character_id):
            return character
    raise unknown


ROUTES = [
    Router(
        "/v1",
        tags=["OpenAI-compatible"],
        route_handlers=[list_models, create_completion],
        exception_handlers={Exception: answers.refuse},
    ),
    switch_routes.ROUTER,
]
