"""Every operation of the OpenAPI document, and a request for each that its owner could really make."""

import json
import re
from dataclasses import dataclass
from uuid import uuid4

from tests.access.support import picture, unique
from tests.support.api import Api

BOOK = {"entries": [{"keys": ["tower"], "content": "A tall one."}]}
CARD = {
    "spec": "chara_card_v2",
    "data": {"name": "루나", "description": "A barista.", "character_book": BOOK},
}
CHAT = [{"user_name": "하은", "character_name": "루나"}, {"name": "하은", "is_user": True, "mes": "안녕"}]
FILES = {
    "import_character": json.dumps(CARD).encode(),
    "set_lorebook": json.dumps(BOOK).encode(),
    "set_avatar": picture(),
    "import_chat": "\n".join(map(json.dumps, CHAT)).encode(),
}
FORMATS = {"date": "2030-01-01", "date-time": "2030-01-01T00:00:00Z"}
FIELDS = {
    "kind": "promise",
    "month": "2030-01",
    "time_zone": "Asia/Seoul",
    "summary_model": "default",
    "chat_model": "default",
    "reply_tokens": 100,
    "spec": "none",
    "index": 0,
}


@dataclass
class Owner:
    """A user who has one of everything. `ids` are by the names that parameters and fields give them."""

    api: Api
    ids: dict

    @classmethod
    async def new(cls, product, **account):
        user = await product.admin.new_user(**account)
        character = (await user.post("/v1/characters/import", CARD))["id"]
        await user.http.put(f"/v1/characters/{character}/avatar", content=picture(), headers=user.headers())
        chat = await user.new_chat(character)
        ids = {
            "user_id": user.id,
            "character_id": character,
            "model": character,
            "conversation_id": chat.id,
            "timeline_id": (await user.get(chat.path))["timeline_id"],
            "message_id": (await chat.say("안녕"))["reply"]["id"],
            "memory_id": (await user.post(f"{chat.path}/memory/blocks", {"kind": "promise", "text": "x"}))[
                "id"
            ],
            "persona_id": (await user.post("/v1/personas", {"name": "기사"}))["id"],
            "token_id": (await user.post("/v1/me/tokens", {"name": "spare"}))["id"],
        }
        return cls(user, ids)


@dataclass
class Operation:
    method: str
    path: str
    spec: dict
    schemas: dict

    @property
    def name(self):
        return self.spec["operationId"]

    @property
    def for_admins(self):
        return self.path.startswith("/v1/admin/")

    @property
    def body_schema(self):
        content = self.spec.get("requestBody", {}).get("content", {})
        return content.get("application/json", {}).get("schema")

    def parameters(self, place):
        return [each for each in self.spec.get("parameters", ()) if each["in"] == place]

    def request(self, ids):
        """httpx's arguments, with every field of the body, and every id that the operation can take."""
        params = {
            each["name"]: self._example(each["name"], each["schema"], ids)
            for each in self.parameters("query")
            if each["required"] or each["name"] in ids
        }
        url = re.sub(
            r"\{(\w+)\}",
            lambda found: ids.get(found[1], "a" if found[1] in ("reason", "model_id") else str(uuid4())),
            self.path,
        )
        body = {"json": self._example("", self.body_schema, ids)} if self.body_schema else {}
        return {"method": self.method, "url": url, "params": params, "content": FILES.get(self.name), **body}

    def _example(self, name, schema, ids):
        if name in ids or (name in FIELDS and FIELDS[name] in schema.get("enum", [FIELDS[name]])):
            return (FIELDS | ids)[name]
        if "$ref" in schema:
            return self._example(name, self.schemas[schema["$ref"].rpartition("/")[2]], ids)
        if "oneOf" in schema:
            return self._example(name, schema["oneOf"][0], ids)
        if "enum" in schema:
            return "user" if "user" in schema["enum"] else schema["enum"][0]
        match schema.get("type"):
            case "object":
                return {
                    key: self._example(key, each, ids) for key, each in schema.get("properties", {}).items()
                }
            case "array":
                return [self._example(name, schema["items"], ids)]
            case "string" if schema.get("format") == "uuid":
                return str(uuid4())
            case "string":
                return FORMATS.get(schema.get("format")) or unique("text")
            case "integer" | "number":
                return schema.get("default", int(schema.get("minimum", 1)))
        return False


def operations_of(document):
    return [
        Operation(method.upper(), path, spec, document["components"]["schemas"])
        for path, methods in document["paths"].items()
        for method, spec in methods.items()
    ]


async def send(http, request, token=None, headers=None):
    """The answer, with its body unless that is a stream that stays open."""
    request, headers = (
        dict(request),
        {**({"Authorization": f"Bearer {token}"} if token else {}), **(headers or {})},
    )
    if "json" in request:  # by hand, since httpx cannot write a lone surrogate
        request["content"] = json.dumps(request.pop("json"))
        headers["Content-Type"] = "application/json"
    async with http.stream(**request, headers=headers) as answer:
        if not (request["url"].endswith("/v1/events") and answer.is_success):
            await answer.aread()
    return answer
