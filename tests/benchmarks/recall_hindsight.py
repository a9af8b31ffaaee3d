"""Hindsight, the best peer, run from a virtual environment of its own and asked as Gieok is.

It has no language model and no reranker, its graph search and recency decay are off, and it embeds with
all-MiniLM-L6-v2. See docs/recall.md for how to install it.
"""

import asyncio
import os
import secrets
import tempfile
import time
from contextlib import asynccontextmanager
from itertools import cycle
from pathlib import Path

import aiohttp
from yarl import URL

from gieok_cli.evaluate.files import read_chat
from gieok_cli.evaluate.scores import LIMIT, Outcome
from tests.support.stack import free_port

SETTINGS = {
    "HOST": "127.0.0.1",
    "LLM_PROVIDER": "none",
    "EMBEDDINGS_LOCAL_MODEL": "sentence-transformers/all-MiniLM-L6-v2",
    "RERANKER_PROVIDER": "rrf",
    "ENABLE_RERANKING": "false",
    "ENABLE_GRAPH_RETRIEVAL": "false",
    "RECENCY_DECAY_FUNCTION": "none",
    "MCP_ENABLED": "false",
    "LOG_LEVEL": "warning",
}
# Its ONNX runtime, with the same model.
ONNX = {
    "EMBEDDINGS_PROVIDER": "onnx",
    "EMBEDDINGS_ONNX_MODEL_ID": "Xenova/all-MiniLM-L6-v2",
    "EMBEDDINGS_ONNX_QUERY_PREFIX": "",
    "EMBEDDINGS_ONNX_PASSAGE_PREFIX": "",
}
ITEMS_A_CALL = 100


class Bank:
    def __init__(self, session):
        self._session, self._path = session, f"/v1/default/banks/{secrets.token_hex(5)}/memories"

    async def load(self, chat):
        """Returns once all is searchable."""
        names = {"user": chat.user, "assistant": chat.character}
        items = [
            {
                "content": f"{names[message.role]}: {message.text}",
                "timestamp": message.at and message.at.isoformat(),
                "document_id": str(index),
            }
            for index, message in enumerate(chat.messages)
        ]
        for start in range(0, len(items), ITEMS_A_CALL):
            await self._post("", {"items": items[start : start + ITEMS_A_CALL]})

    async def measure(self, question):
        query = " ".join([*(line.text for line in question.context or []), question.query])
        started = time.perf_counter()
        answer = await self._post("/recall", {"query": query})
        seconds = time.perf_counter() - started
        found = dict.fromkeys(int(result["document_id"]) for result in answer["results"])
        return Outcome(question, list(found)[:LIMIT], seconds)

    async def _post(self, path, body):
        async with self._session.post(self._path + path, json=body) as response:
            return await response.json()


@asynccontextmanager
async def hindsight(venv, deployment, *, onnx):
    """Gives a session with it. Its database is a new one, on the deployment's server."""
    name, port = f"hindsight_{secrets.token_hex(5)}", free_port()
    await deployment.fetch(f"CREATE DATABASE {name}")
    url = URL(deployment.database_url).with_path(name)
    settings = {**SETTINGS, **(ONNX if onnx else {}), "PORT": port, "DATABASE_URL": url}
    env = os.environ | {f"HINDSIGHT_API_{key}": str(value) for key, value in settings.items()}
    env["ORT_DISABLE_TELEMETRY"] = "1"  # or its ONNX Runtime would report to its maker
    with tempfile.TemporaryDirectory() as folder, (Path(folder) / "log").open("w+") as log:
        process = await asyncio.create_subprocess_exec(
            venv.resolve() / "bin" / "hindsight-api", env=env, cwd=folder, stdout=log, stderr=log
        )
        try:
            async with aiohttp.ClientSession(f"http://127.0.0.1:{port}", raise_for_status=True) as session:
                while not await _healthy(session):
                    if process.returncode is not None:
                        log.seek(0)
                        raise SystemExit(f"Hindsight did not start:\n{log.read()[-3000:]}")
                    await asyncio.sleep(1)
                yield session
        finally:
            if process.returncode is None:
                process.terminate()
            await process.wait()
            await deployment.fetch(f"DROP DATABASE {name} WITH (FORCE)")


@asynccontextmanager
async def searches(venv, file, deployment):
    """Gives an endless run of searches through a chat file, each of which gives its milliseconds."""
    chat = read_chat(file)
    async with hindsight(venv, deployment, onnx=False) as session:
        await (bank := Bank(session)).load(chat)
        questions = cycle(chat.questions)

        async def search():
            return (await bank.measure(next(questions))).seconds * 1000

        yield search


async def _healthy(session):
    try:
        async with session.get("/health"):
            return True
    except aiohttp.ClientError:
        return False
