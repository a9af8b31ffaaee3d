"""A trial loads one conversation into a new account through the public API, and asks its questions."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from typing import Any

import click

from gieok_cli.client import Client, Refused, Unreachable
from gieok_cli.evaluate.checklists import Story
from gieok_cli.evaluate.files import Chat, Message, Question
from gieok_cli.evaluate.scores import LIMIT, Outcome, Prompted, evidence_in_prompt
from gieok_cli.retries import PAUSE_SECONDS, retry_rate_limited

MESSAGES_PER_CALL, CHARACTERS_PER_CALL = 1000, 1_000_000
STALL_SECONDS = 600
GEMS = 10**9


class Trial:
    def __init__(self, client: Client, user_id: str, token: str) -> None:
        self._client, self._account, self._token = client, f"/v1/admin/users/{user_id}", token
        self._path = ""
        self._messages: list[Message] = []
        self._index_of: dict[str, int] = {}

    async def choose_summary_model(self, model_id: str) -> None:
        """The account gets gems for it, or the free model would stand in."""
        grant = {"kind": "free", "amount": GEMS}
        await self._client.call("POST", f"{self._account}/grants", token=self._client.admin_key, json=grant)
        await self._call("PUT", "/v1/me/settings", {"summary_model": model_id})

    async def load(self, chat: Chat | Story, messages_per_call: int = MESSAGES_PER_CALL) -> None:
        character, _ = await self._call("POST", "/v1/characters", {"name": chat.character, "description": ""})
        conversation, _ = await self._call("POST", "/v1/conversations", {"character_id": character["id"]})
        self._path = f"/v1/conversations/{conversation['id']}"
        for part in _parts(chat.messages, messages_per_call):
            await self.append(part)

    async def append(self, messages: Sequence[Message]) -> None:
        body = {"messages": [message.model_dump(mode="json", exclude_none=True) for message in messages]}
        appended, _ = await self._call("POST", f"{self._path}/history", body)
        self._messages += messages
        for message_id in appended["ids"]:
            self._index_of[message_id] = len(self._index_of)

    async def settle(self, report: Callable[[int], object] = lambda _pending: None) -> Any:
        """Wait until everything is indexed and summarized, and return the memory."""
        last, moved_at = None, time.monotonic()
        while True:
            memory, seconds = await self._call("GET", f"{self._path}/memory")
            if not (pending := memory["pending"]):
                return memory
            if pending != last:
                last, moved_at = pending, time.monotonic()
                report(pending)
            elif time.monotonic() - moved_at > STALL_SECONDS:
                raise click.ClickException(
                    f"Indexing has not moved for {STALL_SECONDS // 60} minutes: see the services' logs."
                )
            await asyncio.sleep(max(0.1, 10 * seconds))  # Poll less often as the answer gets slower.

    async def ask(self, question: Question) -> Outcome:
        body = {**question.model_dump(include={"query", "context"}, exclude_none=True), "limit": LIMIT}
        answer, seconds = await self._call("POST", f"{self._path}/recall", body)
        return Outcome(question, [self._index_of[message["id"]] for message in answer["messages"]], seconds)

    async def preview(self, question: Question) -> Prompted:
        body = {"text": question.query, **question.model_dump(include={"context"}, exclude_none=True)}
        answer, _ = await self._call("POST", f"{self._path}/preview", body)
        shown = {self._index_of[each["id"]]: each["line"] for each in answer["quoted"]}
        shown |= {
            index: self._messages[index].text for index in map(self._index_of.__getitem__, answer["recent"])
        }
        evidence = evidence_in_prompt(question, self._messages, shown)
        return Prompted(evidence, len(answer["quoted"]), answer["recalled_tokens"])

    async def measure(self, question: Question) -> Outcome:
        return replace(await self.ask(question), prompted=await self.preview(question))

    async def standing_memory(self) -> tuple[str, int]:
        """Return the memory that is in every prompt, and its tokens."""
        answer, _ = await self._call("POST", f"{self._path}/preview", {"text": "…"})
        return answer["standing"], answer["standing_tokens"]

    async def summary_usage(self) -> list[Any]:
        answer = await self._client.call(
            "GET", f"{self._account}/summary-usage", token=self._client.admin_key
        )
        return list(answer["items"])

    async def erase(self) -> None:
        await self._call("DELETE", "/v1/me")

    async def _call(self, method: str, path: str, body: Any = None) -> tuple[Any, float]:
        """Return the answer and the seconds that it took, without any wait for the rate limit."""

        async def timed() -> tuple[Any, float]:
            started = time.perf_counter()
            answer = await self._client.call(method, path, token=self._token, json=body)
            return answer, time.perf_counter() - started

        return await retry_rate_limited(timed, retries=STALL_SECONDS // PAUSE_SECONDS)


@asynccontextmanager
async def trial_of(
    client: Client,
    chat: Chat | Story,
    summary_model: str | None = None,
    messages_per_call: int = MESSAGES_PER_CALL,
) -> AsyncIterator[Trial]:
    """Load the chat into a temporary account. It has the user's name, since recall reads names."""
    user = await client.call("POST", "/v1/admin/users", token=client.admin_key, json={"name": chat.user})
    trial = Trial(client, user["id"], user["token"])
    try:
        if summary_model:
            await trial.choose_summary_model(summary_model)
        await trial.load(chat, messages_per_call)
        yield trial
    except BaseException:
        with suppress(Refused, Unreachable):  # The first error is the one to show.
            await trial.erase()
        raise
    await trial.erase()


def _parts(messages: Sequence[Message], size: int) -> Iterator[Sequence[Message]]:
    start = characters = 0
    for index, message in enumerate(messages):
        if index - start == size or characters > CHARACTERS_PER_CALL:
            yield messages[start:index]
            start, characters = index, 0
        characters += len(message.text)
    yield messages[start:]
