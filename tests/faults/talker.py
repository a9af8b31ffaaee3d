"""A user in the chaos run: a client that retries under one Idempotency-Key, and notes what it was told."""

import asyncio
import time
from collections import Counter
from dataclasses import dataclass, field
from random import Random

import httpx

from tests.support.api import Chat
from tests.support.services import eventually

GEMS = 1_000_000
SECRET = "quokka"
"""In every message, and so in no log."""
PATIENCE_SECONDS = 240


class Refused(Exception):
    def __init__(self, problem):
        self.status, self.code = problem["status"], problem["code"]


@dataclass
class Talker:
    chat: Chat
    lines: range
    dice: Random
    turns: int = 0
    allowed: int = 0
    """It waits once it has taken this many turns."""
    replies: int = 0
    told: list[tuple[str, str]] = field(default_factory=list)
    """The id and text of each message that was acknowledged, and not deleted since."""
    outcomes: Counter = field(default_factory=Counter)

    async def talk(self):
        for line in self.lines:
            await eventually(lambda: self.turns < self.allowed, 900)
            way = self.dice.choice([self._whole, self._streamed, self._streamed, self._hung_up_on])
            gives_up, regrets, which = self.dice.random() < 0.3, self.dice.random() < 0.03, self.dice.random()
            body = {"text": f"FACT pet{line % 7}={SECRET}{line} 오늘은 #{line}"}
            if answer := await self._persist(way, body, f"turn-{line}", gives_up=gives_up):
                whole, text = f"You said #{line}.", answer["reply"]["text"]
                assert text == whole or (answer["reply"]["interrupted"] and whole.startswith(text)), answer
                self.told += [
                    (answer["message"]["id"], body["text"]),
                    (answer["reply"]["id"], answer["reply"]["text"]),
                ]
                self.replies += 1
            if regrets and self.told:
                await self._persist(self._delete, self.told.pop(int(which * len(self.told)))[0])
            self.turns += 1

    async def _persist(self, attempt, *arguments, gives_up=False):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while True:
            try:
                answer, outcome = await attempt(*arguments), "ok"
            except httpx.TransportError:
                answer, outcome = None, "connection lost"
            except Refused as refusal:
                answer, outcome = None, f"{refusal.status} {refusal.code}"
            self.outcomes[outcome] += 1
            if outcome == "ok" or (gives_up and " model_" in outcome):
                return answer
            assert time.monotonic() < deadline, f"turn {self.turns} is stuck at {outcome}"
            await asyncio.sleep(0.5)

    async def _whole(self, body, key):
        user = self.chat.user
        response = await user.http.post(f"{self.chat.path}/messages", json=body, headers=user.headers(key))
        if response.is_error:
            raise Refused(response.json())
        return response.json()

    async def _streamed(self, body, key, *, hang_up=False):
        async with self.chat.user.events("POST", f"{self.chat.path}/messages", body, key=key) as source:
            if source.response.is_error:
                await source.response.aread()
                raise Refused(source.response.json())
            if hang_up:
                return None
            events = [event async for event in source.aiter_sse()]
        if events[-1].event == "error":
            raise Refused(events[-1].json())
        return events[-1].json()

    async def _hung_up_on(self, body, key):
        await self._streamed(body, key, hang_up=True)
        return await self._whole(body, key)

    async def _delete(self, message_id):
        user = self.chat.user
        response = await user.http.delete(f"{self.chat.path}/messages/{message_id}", headers=user.headers())
        if response.status_code not in (204, 200, 404):  # the last, if only the answer was lost
            raise Refused(response.json())
