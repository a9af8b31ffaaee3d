"""A real stack with an instant model, and a light client that times what users call."""

import asyncio
import json
import re
import statistics
import tempfile
import time
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass

import aiohttp
import psutil

from tests.support.fake_model import FakeModel, fake_model
from tests.support.sample_chat import SampleChat
from tests.support.stack import Stack, running_stack


@dataclass
class Bench:
    stack: Stack
    fake: FakeModel
    http: aiohttp.ClientSession

    async def new_user(self, language, seed):
        admin = Caller(self.http, self.stack.admin_key)
        made = await admin.json("POST", "/v1/admin/users", {"name": f"User {seed}"})
        await admin.json("POST", f"/v1/admin/users/{made['id']}/grants", {"kind": "paid", "amount": 10**6})
        user = Caller(self.http, made["token"], SampleChat(seed, language))
        description = " ".join(user.sample.line() for _ in range(12))
        character = await user.json("POST", "/v1/characters", {"name": "Luna", "description": description})
        user.character_id = character["id"]
        conversation = await user.json("POST", "/v1/conversations", {"character_id": character["id"]})
        user.path = f"/v1/conversations/{conversation['id']}"
        return user

    def _total(self, measure, name="up"):
        parent, total = psutil.Process(self.stack.pids[name]), 0
        for each in (parent, *parent.children(recursive=True)):
            with suppress(psutil.NoSuchProcess):  # a database worker that has just ended
                total += measure(each)
        return total

    def megabytes(self, name="up"):
        return self._total(lambda each: each.memory_full_info().pss, name) / 2**20

    def cpu_seconds(self):
        return self._total(lambda each: sum(each.cpu_times()[:4]))


@dataclass
class Caller:
    http: aiohttp.ClientSession
    token: str
    sample: SampleChat | None = None
    character_id: str = ""
    path: str = ""
    skipped_recalls: int = 0

    def request(self, method, path, body=None, **headers):
        content = {"data": body} if isinstance(body, bytes) else {"json": body}
        headers["Authorization"] = f"Bearer {self.token}"
        return self.http.request(method, path, headers=headers, raise_for_status=True, **content)

    async def read(self, method, path, body=None):
        async with self.request(method, path, body) as response:
            return await response.read()

    async def json(self, method, path, body=None):
        return json.loads(await self.read(method, path, body))

    async def stream(self):
        """A turn. Gives the milliseconds to its first token."""
        began, first, done = time.perf_counter(), None, False
        body = {"text": self.sample.line()}
        async with self.request(
            "POST", f"{self.path}/messages", body, Accept="text/event-stream"
        ) as response:
            async for line in response.content:
                if first is None and line == b"event: delta\n":
                    first = (time.perf_counter() - began) * 1000
                done |= line == b"event: done\n"
                self.skipped_recalls += b'"recall_skipped":true' in line
        assert done
        return first

    async def settled(self):
        """Until nothing of the user's waits to be indexed, summarized or charged."""
        for path, field in ((f"{self.path}/memory?kind=arc", "pending"), ("/v1/wallet", "held")):
            while (await self.json("GET", path))[field]:  # noqa: ASYNC110
                await asyncio.sleep(0.1)


async def timed(work):
    began = time.perf_counter()
    await work
    return (time.perf_counter() - began) * 1000


def percentile(values, share):
    return statistics.quantiles(values, n=100, method="inclusive")[share - 1]


@asynccontextmanager
async def bench(**settings):
    samples = {language: SampleChat(0, language) for language in ("ko", "en")}

    def sample_for(call):
        return samples["ko" if re.search("[가-힣]", call.lines[-1][1]) else "en"]

    with tempfile.TemporaryDirectory() as data:
        async with fake_model() as fake:
            fake.record = False
            fake.reply, fake.structured = (
                lambda call: sample_for(call).line(),
                lambda call: sample_for(call).notes(call),
            )
            # However busy the encoder is, no recall may get by on keywords alone.
            env = {**fake.env, "GIEOK_RATE_LIMIT": "off", "GIEOK_EMBEDDER_QUERY_SECONDS": "60"}
            async with (
                running_stack(data, env | settings, ["--model", "openai:fake"]) as stack,
                aiohttp.ClientSession(stack.url, connector=aiohttp.TCPConnector(limit=0)) as http,
            ):
                yield Bench(stack, fake, http)
