"""The server plays a test's script over HTTP."""

import asyncio
import inspect
import itertools
import json
from contextlib import asynccontextmanager

from aiohttp import web

from tests.support.fake_model.defaults import embedding, minimal_instance, short_reply
from tests.support.fake_model.protocols import Gemini, OpenAI, Tokens, event
from tests.support.fake_model.script import CUT_OFF, DROP, Call, Fault, Status, Thought

KEY = "fake-key"
SUMMARY = {"const": {"summary": "They talked."}}


class FakeModel:
    def __init__(self):
        self.url = ""
        self.open_calls = 0
        """This counts the replies and memory calls under way. A caller that hangs up ends its call."""
        self._count = itertools.count()
        self.reset()

    def reset(self):
        """Forget the calls and the script."""
        self.calls = []
        self.embeddings = []
        self.reply = self.structured = self.embed = None
        self.record = True
        self.delay = 0
        """The server waits this many seconds before each answer."""
        self.streams = True
        """False answers a request for a stream with plain JSON, as some servers do."""
        self.reports_usage = True
        self.prompt_tokens = lambda call: len(call.text) // 4 + 1
        self.cached_tokens = 0
        self.headers = {}
        """Every stream comes with these."""

    @property
    def replies(self):
        return [call for call in self.calls if call.streamed]

    @property
    def memory_calls(self):
        return [call for call in self.calls if not call.streamed]

    @property
    def settings(self):
        return {field: value for field, _, value in self._addresses()}

    @property
    def env(self):
        return {variable: value for _, variable, value in self._addresses()}

    def _addresses(self):
        return [
            ("gemini_api_key", "GEMINI_API_KEY", KEY),
            ("gemini_base_url", "GOOGLE_GEMINI_BASE_URL", self.url),
            ("vertex_api_key", "VERTEX_API_KEY", KEY),
            ("vertex_base_url", "GOOGLE_VERTEX_BASE_URL", self.url),
            ("openai_api_key", "OPENAI_API_KEY", KEY),
            ("openai_base_url", "OPENAI_BASE_URL", f"{self.url}/v1"),
            ("local_model_key", "GIEOK_LOCAL_MODEL_KEY", KEY),
            ("local_model_url", "GIEOK_LOCAL_MODEL_URL", f"{self.url}/v1"),
        ]

    async def openai_chat(self, request):
        body = json.loads(await request.read())
        return await self._generate(request, OpenAI, body, body.get("stream"))

    async def gemini_chat(self, request):
        body = json.loads(await request.read())
        return await self._generate(request, Gemini, body, request.path.endswith("streamGenerateContent"))

    async def openai_embeddings(self, request):
        body = await request.json()
        texts = [body["input"]] if isinstance(body["input"], str) else body["input"]
        vectors = await self._vectors(body["model"], texts, body.get("dimensions", 1536), body)
        if isinstance(vectors, Status | Fault):
            return _fail(request, vectors)
        data = [{"object": "embedding", "index": at, "embedding": each} for at, each in enumerate(vectors)]
        return web.json_response({"object": "list", "model": body["model"], "data": data})

    async def gemini_embeddings(self, request):
        body = await request.json()
        items = body["requests"]
        if len(items) > 100:
            return _fail(request, Status(400, "At most 100 requests can be in one batch."))
        # Each content gets one vector. The SDK packs a list of strings into one content.
        texts = [Gemini.text(item["content"]) for item in items]
        dimensions = items[0].get("outputDimensionality", 3072)
        vectors = await self._vectors(request.match_info["model"], texts, dimensions, body)
        if isinstance(vectors, Status | Fault):
            return _fail(request, vectors)
        return web.json_response({"embeddings": [{"values": vector} for vector in vectors]})

    async def _vectors(self, model, texts, dimensions, body):
        call = Call(model, "", [("user", text) for text in texts], dimensions=dimensions, body=body)
        vectors = await self._ask(self.embed, call, self.embeddings)
        return [embedding(text, dimensions) for text in texts] if vectors is None else vectors

    async def _ask(self, script, call, log):
        if self.record:
            log.append(call)
        if self.delay:
            await asyncio.sleep(self.delay)
        answer = script(call) if script else None
        return await answer if inspect.isawaitable(answer) else answer

    async def _generate(self, request, protocol, body, stream):
        call = protocol.read(request, body)
        call.streamed = bool(stream)
        self.open_calls += 1
        try:
            answer = await self._ask(self.reply if stream else self.structured, call, self.calls)
            if isinstance(answer, Status):
                return _fail(request, answer)
            send = self._stream if stream and self.streams else self._whole
            return await send(request, protocol, call, self._pieces(call, answer))
        except ConnectionResetError:  # The caller stopped reading.
            return web.Response()
        finally:
            self.open_calls -= 1

    async def _pieces(self, call, answer):
        if hasattr(answer, "__aiter__"):
            async for piece in answer:
                yield piece
        elif answer in (CUT_OFF, DROP):
            text = self._text(call, None)
            yield text[: len(text) // 2]
            yield answer
        elif isinstance(answer, Fault):
            yield answer
        else:
            text = self._text(call, answer)
            yield text[: len(text) // 2]
            yield text[len(text) // 2 :]

    def _text(self, call, answer):
        if answer is None:
            answer = (
                short_reply(next(self._count)) if call.streamed else minimal_instance(call.schema or SUMMARY)
            )
        return answer if isinstance(answer, str) else json.dumps(answer, ensure_ascii=False)

    def _usage(self, call, pieces):
        if not self.reports_usage:
            return None
        thought = "".join(piece.text for piece in pieces if isinstance(piece, Thought))
        answer = len(_answer(pieces)) // 4 + 1
        return Tokens(self.prompt_tokens(call), answer, len(thought) // 4, self.cached_tokens)

    async def _stream(self, request, protocol, call, pieces):
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream", **self.headers})
        await response.prepare(request)
        sent, ending = [], None
        async for piece in pieces:
            if isinstance(piece, Status | Fault):
                ending = piece
                break
            sent.append(piece)
            await response.write(protocol.piece(piece))
        if ending is DROP:
            request.transport.close()
        elif isinstance(ending, Status):
            await response.write_eof(event(_error(ending)))
        else:
            await response.write_eof(protocol.end(ending, self._usage(call, sent)))
        return response

    async def _whole(self, request, protocol, call, pieces):
        pieces = [piece async for piece in pieces]
        ending = next((piece for piece in pieces if isinstance(piece, Status | Fault)), None)
        if ending is DROP or isinstance(ending, Status):
            return _fail(request, ending)
        return web.json_response(protocol.whole(_answer(pieces), ending, self._usage(call, pieces)))


def _answer(pieces):
    return "".join(piece for piece in pieces if isinstance(piece, str))


def _error(status):
    return {"error": {"code": status.code, "message": status.message, **status.more}}


def _fail(request, fault):
    if isinstance(fault, Fault):
        request.transport.close()
        return web.Response()
    headers = {} if fault.retry_after is None else {"Retry-After": str(fault.retry_after)}
    return web.json_response(_error(fault), status=fault.code, headers=headers)


@asynccontextmanager
async def fake_model(port=0):
    fake = FakeModel()
    app = web.Application(client_max_size=64 << 20)
    app.router.add_post("/v1/chat/completions", fake.openai_chat)
    app.router.add_post("/v1/embeddings", fake.openai_embeddings)
    app.router.add_post("/{prefix:.+}/models/{model}:generateContent", fake.gemini_chat)
    app.router.add_post("/{prefix:.+}/models/{model}:streamGenerateContent", fake.gemini_chat)
    app.router.add_post("/{version}/models/{model}:batchEmbedContents", fake.gemini_embeddings)
    runner = web.AppRunner(app, access_log=None, handler_cancellation=True, shutdown_timeout=0.1)
    await runner.setup()
    try:
        await web.TCPSite(runner, "127.0.0.1", port, backlog=4096).start()
        fake.url = f"http://127.0.0.1:{runner.addresses[0][1]}"
        yield fake
    finally:
        await runner.cleanup()
