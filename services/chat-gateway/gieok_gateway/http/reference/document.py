"""The OpenAPI document: Litestar's, corrected where it cannot know what the gateway takes and gives."""

from collections.abc import Collection
from copy import deepcopy
from typing import Any

from gieok_gateway.base import sse
from gieok_runtime.problems import MEDIA_TYPE

Json = dict[str, Any]

INTRODUCTION = """\
A backend for 1:1 AI character chat, with characters that remember.

Send `Authorization: Bearer` with a session, an API key or your own provider's JWT. Routes under `/v1/admin`
take the admin key or an admin's token. Someone else's id answers 404.

Lists answer `{items, next}`: pass `next` as `cursor` until it is null. Errors are RFC 9457 problem details,
with a `code` for programs and a `detail` for people.
"""
ERRORS = {
    "400": "The body is not JSON, or is nested too deeply.",
    "401": "The token is missing, revoked or expired.",
    "403": "The caller may not do this. The admin key is no user, and a user is no admin.",
    "404": "There is no such thing, or it is someone else's.",
    "413": "The body is too large.",
    "415": "The body is a multipart form.",
    "422": "A field or a parameter is wrong. `errors` names each.",
    "429": "A limit was reached. `Retry-After` gives the seconds to wait.",
    "default": "Another problem: 402 for too few gems, 409 for a conflict, 502 to 504 for an outage.",
}
MAY_STREAM = ("send_message", "regenerate", "create_completion")
FILE = {"schema": {"type": "string", "format": "binary"}}
PROBLEM = {
    "title": "Problem",
    "type": "object",
    "required": ["title", "status", "code", "detail"],
    "properties": {
        "title": {"type": "string", "description": "The status, in words."},
        "status": {"type": "integer"},
        "code": {"type": "string", "description": "The cause, for programs."},
        "detail": {"type": "string", "description": "The cause, for people."},
        "retry_after": {"type": "integer", "description": "Seconds, as in the header."},
        "errors": {
            "type": "array",
            "items": {"type": "object"},
            "description": "With 422: a `field` and a `message` for each mistake.",
        },
    },
}
OPENAI_TAG = "OpenAI-compatible"
OPENAI_ERROR = {
    "type": "object",
    "required": ["error"],
    "properties": {"error": {"type": "object", "description": "Its `message`, `type`, `param` and `code`."}},
}


def corrected(generated: Json, uploads: Collection[str]) -> Json:
    """`uploads` are the operations that may take a file as their body."""
    document = deepcopy(generated)
    problem = {MEDIA_TYPE: {"schema": {"$ref": "#/components/schemas/Problem"}}}
    errors: Json = {
        status: {"description": meaning, "content": problem} for status, meaning in ERRORS.items()
    }
    errors["429"]["headers"] = {"Retry-After": {"required": True, "schema": {"type": "integer"}}}
    document["info"]["description"] = INTRODUCTION
    document["components"] |= {
        "responses": errors,
        "securitySchemes": {"bearer": {"type": "http", "scheme": "bearer"}},
    }
    document["components"]["schemas"] |= {"Problem": PROBLEM, "OpenAIError": OPENAI_ERROR}
    for methods in document["paths"].values():
        for method, operation in methods.items():
            if method in ("patch", "put"):
                _drop_defaults(operation.get("requestBody", {}), document["components"]["schemas"], set())
            operation["summary"] = operation["operationId"].replace("_", " ").capitalize()
            if operation["operationId"] in uploads:
                operation.setdefault(
                    "requestBody", {"required": True, "content": {"application/octet-stream": FILE}}
                )
            _tell_of_streams_and_files(operation)
            _tell_of_errors(operation, errors)
    return document


def _drop_defaults(part: object, schemas: Json, seen: set[str]) -> None:
    """A generated client sends each default that it is told of, and so overwrites what is stored."""
    if isinstance(part, list):
        for each in part:
            _drop_defaults(each, schemas, seen)
    elif isinstance(part, dict):
        part.pop("default", None)
        if (name := part.get("$ref", "").rpartition("/")[2]) and name not in seen:
            seen.add(name)
            _drop_defaults(schemas[name], schemas, seen)
        for keyword, value in part.items():
            _drop_defaults(list(value.values()) if keyword == "properties" else value, schemas, seen)


def _tell_of_streams_and_files(operation: Json) -> None:
    """Some handlers choose their media type as they answer, and Litestar takes that for JSON."""
    success = operation["responses"].get("200", {})
    content = success.get("content", {})
    if operation["operationId"] in MAY_STREAM or sse.MEDIA_TYPE in content:
        content[sse.MEDIA_TYPE] = {}
    elif content.get("application/json") == {"schema": {"type": "string"}}:
        success["content"] = {"*/*": {}}


def _tell_of_errors(operation: Json, errors: Json) -> None:
    body, parameters = "requestBody" in operation, operation.get("parameters", [])
    guarded = "security" in operation
    applies = {
        **dict.fromkeys(("400", "413", "415"), body),
        **dict.fromkeys(("401", "403", "429"), guarded),
        "404": any(parameter["in"] == "path" for parameter in parameters),
        "422": body or bool(parameters),
    }
    operation["responses"].pop("400", None)  # Litestar's own shape, which is never sent
    for status in ERRORS:
        answer = {"$ref": f"#/components/responses/{status}"}
        if OPENAI_TAG in operation.get("tags", ()):
            shape = {"schema": {"$ref": "#/components/schemas/OpenAIError"}}
            answer = errors[status] | {"content": {"application/json": shape}}
        if applies.get(status, True):
            operation["responses"].setdefault(status, answer)
