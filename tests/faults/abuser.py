"""A user who takes all that they can get, in every way at once, and heeds no refusal."""

import asyncio
import json
from collections import Counter
from contextlib import asynccontextmanager, suppress
from itertools import cycle

import httpx

from tests.faults.talker import GEMS
from tests.support.api import Api

FORKING_CLIENTS = 30
WAYS = ("fork", "flood", "swell", "edit", "freeload", "read")


def history(texts):
    lines = [{"role": role, "text": text} for role, text in zip(cycle(["user", "assistant"]), texts)]
    return json.dumps({"messages": lines}, ensure_ascii=False).encode()


class Abuser:
    def __init__(self, user, size):
        self.user, self._size, self.outcomes = user, size, Counter()
        self.replies_finished = self.replies_begun = 0

    async def move_in(self):
        """The largest bodies are made once, so that the client's own work slows nobody."""
        self._long, self._edited, self._talk = [await self.user.new_chat() for _ in range(3)]
        texts = [f"긴 이야기의 {number}번째 줄. And so the story went on." for number in range(self._size)]
        (await self._send("POST", f"{self._long.path}/history", content=history(texts))).raise_for_status()
        self._told, (self._old,) = await self._edited.load(turns=90), await self._talk.load("#0")
        self._floods = [
            b'{"messages": [' + value * (self._size * 3_000 // len(value)) + b"0]}"
            for value in (b"{},", b"[[[[[[[]]]]]]],")
        ]
        self._swellings = [history(["\U0001d160" * 32_000] * 45), history(["긴 이야기 " * 5_000] * 100)]
        await self._long.settled(600)

    @asynccontextmanager
    async def abusing(self, ways=WAYS):
        clients = [way for way in ways for _ in range(FORKING_CLIENTS if way in ("fork", "read") else 1)]
        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(self._repeat(getattr(self, f"_{way}"))) for way in clients]
            yield
            for task in tasks:
                task.cancel()

    async def _repeat(self, way):
        while True:
            try:
                await way()
            except httpx.TransportError:
                await asyncio.sleep(0.5)

    async def _send(self, method, path, **options):
        answer = await self.user.http.request(method, path, headers=self.user.headers(), **options)
        self.outcomes[answer.status_code] += 1
        if answer.status_code >= 500:
            await asyncio.sleep(0.5)
        return answer

    async def _fork(self):
        await self._send("POST", f"{self._long.path}/fork", json={"message_id": None})

    async def _flood(self):
        for body in self._floods:
            await self._send("POST", f"{self._long.path}/history", content=body)

    async def _swell(self):
        for body in self._swellings:
            await self._send("POST", f"{self._edited.path}/history", content=body)

    async def _edit(self):
        for told in self._told:
            text = f"{self.outcomes.total()} " + "가나다 " * 7_700
            await self._send("PATCH", f"{self._edited.path}/messages/{told}", json={"text": text})
        await self._send(
            "POST", f"{self._edited.path}/memory/blocks", json={"kind": "fact", "text": "a note"}
        )

    async def _read(self):
        await self._send("GET", f"{self._long.path}/messages", params={"limit": 200})

    async def _freeload(self):
        """Edits an older message as soon as a reply has begun."""
        self.replies_begun += 1
        body, edited = {"text": f"#{self.replies_begun}"}, False
        async with self.user.events("POST", f"{self._talk.path}/messages", body) as source:
            if source.response.is_error:
                await asyncio.sleep(0.5)
                return
            async for event in source.aiter_sse():
                self.replies_finished += event.event == "done"
                if event.event == "delta" and not edited:
                    edited = await self._send("PATCH", f"{self._talk.path}/messages/{self._old}", json=body)

    async def leave(self):
        """Erases the account, with all the work that still waits for it. Gives the gems that it spent."""
        spent = None
        while True:
            with suppress(httpx.TransportError, AssertionError, TimeoutError):
                spent = GEMS - await self.user.balance() if spent is None else spent
                if (await self._send("DELETE", "/v1/me")).status_code in (204, 401):
                    return spent
            await asyncio.sleep(1)


@asynccontextmanager
async def abuser_of(admin, size):
    """`size` is the number of messages in the chat that is forked, and scales the floods."""
    made = await admin.new_user("abuser")
    await admin.post(f"/v1/admin/users/{made.id}/grants", {"kind": "paid", "amount": GEMS})
    async with httpx.AsyncClient(base_url=admin.http.base_url, timeout=90, trust_env=False) as http:
        abuser = Abuser(Api(http, made.token, made.id), size)
        await abuser.move_in()
        yield abuser
