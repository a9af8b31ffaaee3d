"""Writes the files of a user's archive. It holds a connection for one page, never during the download."""

from collections.abc import AsyncIterable, AsyncIterator, Iterable
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from pydantic_core import to_json

from gieok_gateway.base.accounts import users
from gieok_gateway.base.accounts.schemas import User
from gieok_gateway.features.archive import repository
from gieok_gateway.features.archive.repository import Listing
from gieok_gateway.features.archive.zipping import File
from gieok_gateway.memory.cache import load_uncached
from gieok_gateway.memory.panel import affinity_chart
from gieok_gateway.memory.schemas import block_id
from gieok_gateway.memory.state import TimelineMemory
from gieok_gateway.story.context import ConversationContext
from gieok_gateway.story.messages import Message
from gieok_gateway.story.reader import load_context
from gieok_runtime.database import Database
from gieok_runtime.ids import NOBODY

REVISION_FIELDS = {
    "text",
    "retired",
    "status",
    "due",
    "when",
    "unknown_to",
    "importance",
    "pinned",
    "by_hand",
}


@dataclass(frozen=True)
class Archive:
    database: Database
    user: User

    async def files(self, gem_statement: AsyncIterable[bytes]) -> AsyncIterator[File]:
        async with self.database.connection() as db:
            account = await users.require(db, self.user.id)
            usage = await repository.model_calls(db, self.user.id)
        yield "account.json", _document(account)
        yield "tokens.jsonl", (_line(row) async for row in self._rows(repository.TOKENS))
        yield "personas.jsonl", (_line(row) async for row in self._rows(repository.PERSONAS))
        yield "settings.jsonl", (_line(_settings(row)) async for row in self._rows(repository.SETTINGS))
        yield "gem-statement.csv", gem_statement
        yield "usage.jsonl", b"".join(map(_line, usage))
        async for row in self._rows(repository.CHARACTERS):
            for name, content in await self._character(row["id"]):
                yield f"characters/{row['id']}/{name}", content
        async for row in self._rows(repository.CONVERSATIONS):
            yield f"conversations/{row['id']}/conversation.json", _document(row)
            yield f"conversations/{row['id']}/messages.jsonl", self._messages(row["id"])
        async for row in self._rows(repository.TIMELINES):
            for name, lines in await self._timeline(row["id"]):
                yield f"timelines/{row['id']}/{name}", lines

    async def _rows(self, listing: Listing) -> AsyncIterator[dict[str, Any]]:
        after = None
        while True:
            async with self.database.connection() as db:
                page = await repository.rows(db, listing, self.user.id, after)
            for row in page:
                yield dict(row)
            if len(page) < repository.PAGE_ROWS:
                return
            after = page[-1][listing.key]

    async def _character(self, character_id: UUID) -> list[tuple[str, bytes]]:
        async with self.database.connection() as db:
            if not (row := await repository.character(db, self.user.id, character_id)):
                return []
        files = {
            "character.json": _document(row["fields"]),
            "imported-card.json": row["card"] and row["card"].encode(),
            "lorebook.json": row["book"] and row["book"].encode(),
            "avatar.webp": row["image"],
        }
        return [(name, content) for name, content in files.items() if content]

    async def _messages(self, conversation_id: UUID) -> AsyncIterator[bytes]:
        after = -1
        while True:
            async with self.database.connection() as db:
                if not (page := await repository.messages(db, self.user.id, conversation_id, after)):
                    return
            yield b"".join(_line(_message(each)) for each in page)
            after = page[-1].position

    async def _timeline(self, timeline_id: UUID) -> list[File]:
        async with self.database.snapshot() as db:
            if not (conversation_id := await repository.conversation_in(db, self.user.id, timeline_id)):
                return []
            context = await load_context(db, self.user, conversation_id)
            memory = await load_uncached(db, context)
        return [
            ("memory.jsonl", _lines(_block(context, memory, key) for key in memory.histories)),
            ("affinity.json", _document(affinity_chart(context, memory))),
        ]


def _settings(row: dict[str, Any]) -> dict[str, Any]:
    return row | {"character_id": None} if row["character_id"] == NOBODY else row


def _message(message: Message) -> dict[str, Any]:
    return {
        "id": message.id,
        "role": message.role,
        "text": message.text,
        "at": message.at,
        "hidden": message.hidden,
        "origin": message.origin,
        "other_variants": message.others,
        "variant_index": message.selected,
    }


def _block(context: ConversationContext, memory: TimelineMemory, key: str) -> dict[str, Any] | None:
    """A block that was deleted has no text, but its history is still stored."""
    if not (history := sorted(memory.histories[key], key=lambda each: (each.position, each.batch))):
        return None
    block = memory.by_key.get(key)
    return {
        "id": block_id(context, key),
        "kind": history[0].kind,
        "text": block and block.text,
        "history": [
            {
                "at": memory.batches[each.batch].at,
                **each.model_dump(include=REVISION_FIELDS, exclude_defaults=True),
            }
            for each in history
        ],
    }


async def _lines(values: Iterable[object]) -> AsyncIterator[bytes]:
    for value in filter(None, values):
        yield _line(value)


def _line(value: object) -> bytes:
    return to_json(value) + b"\n"


def _document(value: object) -> bytes:
    return to_json(value, indent=2) + b"\n"
