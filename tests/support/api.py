"""The public API, as a test calls it."""

from dataclasses import dataclass

import httpx
from httpx_sse import aconnect_sse

from tests.support.services import eventually


@dataclass
class Api:
    """A caller with a token. Each verb returns the JSON answer, and asserts success or the given `status`."""

    http: httpx.AsyncClient
    token: str
    id: str | None = None

    def headers(self, key=None):
        return {"Authorization": f"Bearer {self.token}", **({"Idempotency-Key": key} if key else {})}

    async def call(self, method, path, body=None, *, status=None, key=None, headers=None, **params):
        headers = self.headers(key) | (headers or {})
        response = await self.http.request(method, path, json=body, params=params, headers=headers)
        assert response.status_code == status if status else response.is_success, (response, response.text)
        return response.json() if response.content else None

    async def get(self, path, **options):
        return await self.call("GET", path, **options)

    async def post(self, path, body=None, **options):
        return await self.call("POST", path, {} if body is None else body, **options)

    async def put(self, path, body, **options):
        return await self.call("PUT", path, body, **options)

    async def patch(self, path, body, **options):
        return await self.call("PATCH", path, body, **options)

    async def delete(self, path, **options):
        return await self.call("DELETE", path, **options)

    async def all(self, path, **params):
        page = await self.get(path, **{"limit": 200, **params})
        rest = await self.all(path, **{**params, "cursor": page["next"]}) if page["next"] else []
        return page["items"] + rest

    def events(self, method, path, body=None, *, key=None, headers=None):
        return aconnect_sse(
            self.http, method, path, json=body, headers={**self.headers(key), **(headers or {})}
        )

    async def new_user(self, name="하은", **fields):
        made = await self.post("/v1/admin/users", {"name": name, **fields})
        return Api(self.http, made["token"], made["id"])

    async def new_chat(self, character_id=None, memory="continue", **character):
        if character_id is None:
            draft = {"name": "루나", "description": "A barista.", **character}
            character_id = (await self.post("/v1/characters", draft))["id"]
        made = await self.post("/v1/conversations", {"character_id": character_id, "memory": memory})
        return Chat(self, made["id"], character_id)

    async def balance(self):
        """Once no hold is open."""

        async def settled():
            wallet = await self.get("/v1/wallet")
            return wallet["held"] == 0 and wallet

        return (await eventually(settled))["balance"]


@dataclass
class Chat:
    user: Api
    id: str
    character_id: str

    @property
    def path(self):
        return f"/v1/conversations/{self.id}"

    async def say(self, text, **options):
        return await self.user.post(f"{self.path}/messages", {"text": text}, **options)

    async def choose(self, **choice):
        return await self.user.patch(self.path, choice)

    async def streamed(self, text):
        """The name and the data of each event of a turn."""
        async with self.user.events("POST", f"{self.path}/messages", {"text": text}) as source:
            return [(event.event, event.json()) async for event in source.aiter_sse()]

    async def regenerate(self, **options):
        return await self.user.post(f"{self.path}/regenerate", **options)

    async def load(self, *said, turns=0):
        """History: each text as the user's with a reply, then small talk up to `turns`. The user's ids."""
        texts = [*said, *(f"small talk {n}" for n in range(turns - len(said)))]
        lines = [line for text in texts for line in (("user", text), ("assistant", "I see."))]
        body = {"messages": [{"role": role, "text": text} for role, text in lines]}
        return (await self.user.post(f"{self.path}/history", body))["ids"][::2]

    async def messages(self):
        return await self.user.all(f"{self.path}/messages")

    async def texts(self):
        return [message["text"] for message in await self.messages()]

    async def edit(self, message_id, text, **options):
        return await self.user.patch(f"{self.path}/messages/{message_id}", {"text": text}, **options)

    async def delete(self, message_id, **options):
        return await self.user.delete(f"{self.path}/messages/{message_id}", **options)

    async def rewind(self, message_id, **options):
        return await self.user.post(f"{self.path}/rewind", {"message_id": message_id}, **options)

    async def fork(self, message_id=None):
        made = await self.user.post(f"{self.path}/fork", {"message_id": message_id})
        return Chat(self.user, made["id"], self.character_id)

    async def another(self, memory="continue"):
        return await self.user.new_chat(self.character_id, memory)

    async def recall(self, query, **fields):
        return await self.user.post(f"{self.path}/recall", {"query": query, **fields})

    async def memory(self):
        return await self.user.get(f"{self.path}/memory")

    async def settled(self, seconds=30):
        """The memory, once nothing waits to be indexed or summarized."""

        async def done():
            memory = await self.memory()
            return memory["pending"] == 0 and memory

        return await eventually(done, seconds)

    async def blocks(self, kind):
        return [block for block in (await self.settled())["blocks"] if block["kind"] == kind]

    async def remembered(self, kind="fact"):
        return sorted(block["text"] for block in await self.blocks(kind))
