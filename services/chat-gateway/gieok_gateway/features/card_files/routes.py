from typing import Annotated, Any
from uuid import UUID

from litestar import Request, Response, Router, delete, get, post, put
from litestar.di import NamedDependency
from litestar.params import FromPath, QueryParameter

from gieok_gateway.base.accounts.schemas import User
from gieok_gateway.base.api import UPLOAD_BYTES
from gieok_gateway.base.files.report import Report
from gieok_gateway.base.files.transfer import download, in_thread
from gieok_gateway.base.idempotency.keys import IdempotencyKey
from gieok_gateway.catalog.characters.access import (
    add_character,
    own_character,
    visible_character,
    whole_character,
)
from gieok_gateway.catalog.lore import books
from gieok_gateway.features.card_files import avatars, files, repository
from gieok_gateway.features.card_files.schemas import AvatarVersion, ImportedCharacter, ImportedLorebook
from gieok_runtime.database import Database
from gieok_runtime.ids import new_id
from gieok_runtime.problems import NotFound


@post("/import", request_max_body_size=UPLOAD_BYTES)
async def import_character(
    request: Request[Any, Any, Any],
    user: NamedDependency[User],
    idempotency: NamedDependency[IdempotencyKey],
    database: NamedDependency[Database],
) -> ImportedCharacter:
    """The body is a V1, V2 or V3 card, as JSON, PNG or CHARX. The character is private."""
    card = await in_thread(files.read_card_file, await request.body(), report := Report())
    character_id = new_id()
    async with database.transaction() as db:
        if earlier := await idempotency.claim(db, [character_id]):
            character_id = (await visible_character(db, user, earlier[0])).id
        else:
            await add_character(db, user, character_id, card.draft)
            await repository.add_card(db, user.id, character_id, card.text)
            if card.book:
                await books.save(db, user.id, character_id, card.book)
            if card.avatar:
                await repository.put_avatar(db, user.id, character_id, card.avatar)
    return ImportedCharacter(id=character_id, name=card.draft.name, warnings=report.warnings)


@get("/{character_id:uuid}/export")
async def export_character(
    character_id: FromPath[UUID],
    user: NamedDependency[User],
    database: NamedDependency[Database],
    form: Annotated[files.Format, QueryParameter(name="format")] = "json",
) -> Response[bytes]:
    """Exports a card with all the fields that it was imported with.

    Someone else's needs `show_definition`.
    """
    async with database.snapshot() as db:
        character = await whole_character(db, user, character_id)
        card, book = await repository.card(db, character_id), await books.text_of(db, character_id)
        avatar = await repository.avatar(db, character_id) if form == "png" else None
    content = await in_thread(files.write_card_file, character, card, book, avatar, form)
    return download(content, character.name, form, "image/png" if form == "png" else "application/json")


@get("/{character_id:uuid}/avatar")
async def get_avatar(
    character_id: FromPath[UUID], user: NamedDependency[User], database: NamedDependency[Database]
) -> Response[bytes]:
    """Returns the avatar as WebP. The character's `avatar` changes whenever the image does."""
    async with database.connection() as db:
        await visible_character(db, user, character_id)
        if not (image := await repository.avatar(db, character_id)):
            raise NotFound("avatar")
    return Response(image, media_type=avatars.MEDIA_TYPE, headers={"Cache-Control": "private, no-cache"})


@put("/{character_id:uuid}/avatar", request_max_body_size=UPLOAD_BYTES)
async def set_avatar(
    character_id: FromPath[UUID],
    request: Request[Any, Any, Any],
    user: NamedDependency[User],
    database: NamedDependency[Database],
) -> AvatarVersion:
    """The body is a PNG, JPEG, WebP or GIF. Only its pixels are kept, at up to 1,024 a side."""
    image = await in_thread(avatars.redraw, await request.body())
    async with database.transaction() as db:
        await own_character(db, user, character_id)
        return AvatarVersion(avatar=await repository.put_avatar(db, user.id, character_id, image))


@delete("/{character_id:uuid}/avatar")
async def delete_avatar(
    character_id: FromPath[UUID], user: NamedDependency[User], database: NamedDependency[Database]
) -> None:
    async with database.transaction() as db:
        await own_character(db, user, character_id)
        await repository.delete_avatar(db, character_id)


@get("/{character_id:uuid}/lorebook")
async def get_lorebook(
    character_id: FromPath[UUID], user: NamedDependency[User], database: NamedDependency[Database]
) -> Response[bytes]:
    """Returns the lorebook in the shape of a card's `character_book`, which `PUT` takes back."""
    async with database.connection() as db:
        character = await whole_character(db, user, character_id)
        if not (book := await books.text_of(db, character_id)):
            raise NotFound("lorebook")
    return download(book.encode(), f"{character.name} lorebook", "json", "application/json")


@put("/{character_id:uuid}/lorebook", request_max_body_size=UPLOAD_BYTES)
async def set_lorebook(
    character_id: FromPath[UUID],
    request: Request[Any, Any, Any],
    user: NamedDependency[User],
    database: NamedDependency[Database],
    replace: Annotated[bool, QueryParameter(description="Drop the entries that it has now.")] = False,
) -> ImportedLorebook:
    """The body is a stand-alone lorebook: SillyTavern's World Info, RisuAI's, or a card's.

    Its entries join those that the character has, each in place of any with the same text.
    """
    book = await in_thread(files.read_lorebook_file, await request.body(), report := Report())
    async with database.transaction() as db:
        await own_character(db, user, character_id)
        if not replace and (kept := await books.text_of(db, character_id)):
            book = await in_thread(files.joined, kept, book)
        await books.save(db, user.id, character_id, book)
    return ImportedLorebook(entries=book.entries, warnings=report.warnings)


@delete("/{character_id:uuid}/lorebook")
async def delete_lorebook(
    character_id: FromPath[UUID], user: NamedDependency[User], database: NamedDependency[Database]
) -> None:
    async with database.transaction() as db:
        await own_character(db, user, character_id)
        await books.delete(db, character_id)


ROUTES = [
    Router(
        "/v1/characters",
        tags=["Cards"],
        route_handlers=[
            import_character,
            export_character,
            get_avatar,
            set_avatar,
            delete_avatar,
            get_lorebook,
            set_lorebook,
            delete_lorebook,
        ],
    )
]
