from typing import Annotated, Any
from uuid import UUID

from litestar import Request, Response, Router, get, post
from litestar.di import NamedDependency
from litestar.params import FromPath, FromQuery, QueryParameter

from gieok_gateway.base.accounts.schemas import User
from gieok_gateway.base.api import UPLOAD_BYTES, TooLarge, storable
from gieok_gateway.base.files.transfer import download, in_thread
from gieok_gateway.base.idempotency.keys import IdempotencyKey
from gieok_gateway.features.chat_files import repository
from gieok_gateway.features.chat_files.exporter import write_chat_file
from gieok_gateway.features.chat_files.importer import Importer, Target
from gieok_gateway.features.chat_files.schemas import ImportedChat
from gieok_gateway.features.chat_files.transcript import TITLE_CHARACTERS
from gieok_gateway.memory.cache import MemoryCache
from gieok_gateway.story.messages import END
from gieok_gateway.story.reader import StoryReader
from gieok_gateway.story.stories import Stories
from gieok_runtime.database import Database

EXPORT_BYTES = 2 * UPLOAD_BYTES


@post("/import", request_max_body_size=UPLOAD_BYTES)
async def import_chat(
    request: Request[Any, Any, Any],
    character_id: FromQuery[UUID],
    user: NamedDependency[User],
    idempotency: NamedDependency[IdempotencyKey],
    database: NamedDependency[Database],
    stories: NamedDependency[Stories],
    timeline_id: Annotated[UUID | None, QueryParameter(description="Without it, a fresh one.")] = None,
    title: Annotated[str, QueryParameter(max_length=TITLE_CHARACTERS, pattern=r"^[^\x00]*$")] = "",
    dry_run: Annotated[bool, QueryParameter(description="Answer without importing.")] = False,
) -> Response[ImportedChat]:
    """The body is a SillyTavern or RisuAI chat. The `pending` of its memory then counts down to 0."""
    importer = Importer(database, stories)
    plan = await importer.plan(Target(user, character_id, timeline_id), await request.body())
    title = storable(title)[:TITLE_CHARACTERS] or plan.chat.title
    answer = ImportedChat(
        id=None if dry_run else await importer.carry_out(plan, title, idempotency),
        title=title,
        warnings=plan.chat.report.warnings,
        messages=len(plan.chat.messages),
        summaries=len(plan.chat.summaries),
        model_calls=plan.model_calls,
    )
    return Response(answer, status_code=200 if dry_run else 201)


@get("/{conversation_id:uuid}/export")
async def export_chat(
    conversation_id: FromPath[UUID],
    user: NamedDependency[User],
    memories: NamedDependency[MemoryCache],
) -> Response[bytes]:
    """Exports SillyTavern's JSON Lines, with variants, hidden messages and imported summaries."""
    async with memories.snapshot(user, conversation_id) as (db, context, memory):
        story = StoryReader(db, context)
        header = await repository.header(db, user.id, conversation_id)
        if (await story.size())[1] > EXPORT_BYTES:
            raise TooLarge(
                f"A chat over {EXPORT_BYTES // 2**20} MiB is exported only with the whole account."
            )
        shown = await story.after(0, END, variants=True)
    content = await in_thread(write_chat_file, context, header, shown, memory)
    return download(content, context.title or context.character_name, "jsonl", "application/x-ndjson")


ROUTES = [Router("/v1/conversations", tags=["Chat files"], route_handlers=[import_chat, export_chat])]
