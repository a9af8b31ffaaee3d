"""These functions put prompts and schemas into a form that every server accepts."""

from collections.abc import Iterable
from functools import cache
from itertools import groupby
from typing import Any

from pydantic import BaseModel

from gieok_models.interface import Line

LLAMA_REPETITIONS = 2_000
BOUNDS = ("minLength", "maxLength", "minItems", "maxItems", "minimum", "maximum")


def merged(lines: Iterable[Line]) -> list[Line]:
    """Join neighbouring lines of one role. Blank lines are dropped, since Gemini refuses them."""
    spoken = (line for line in lines if line.text.strip())
    return [
        Line(role, "\n\n".join(line.text for line in run))
        for role, run in groupby(spoken, key=lambda line: line.role)
    ]


def alternate_roles(lines: Iterable[Line]) -> list[Line]:
    """Return lines that alternate from user to user, as many chat templates demand."""
    turns = merged(lines)
    if not turns or turns[0].role != "user":
        turns.insert(0, Line("user", "[Start]"))
    if turns[-1].role != "user":
        turns.append(Line("user", "[Continue]"))
    return turns


@cache
def strict_schema(model: type[BaseModel]) -> dict[str, Any]:
    """Return the schema in OpenAI's strict form, where objects are closed and every field is required.

    References are inlined for simpler servers, so the model cannot be recursive.
    """
    schema = model.model_json_schema()
    return {"title": model.__name__, **_strict(schema, schema.get("$defs", {}))}


def without_bounds(node: dict[str, Any]) -> dict[str, Any]:
    """Return a strict schema without its bounds, for a server that refuses them."""
    loose = {keyword: value for keyword, value in node.items() if keyword not in BOUNDS}
    if "properties" in node:
        loose["properties"] = {name: without_bounds(field) for name, field in node["properties"].items()}
    if "anyOf" in node:
        loose["anyOf"] = [without_bounds(option) for option in node["anyOf"]]
    if "items" in node:
        loose["items"] = without_bounds(node["items"])
    return loose


def _strict(node: dict[str, Any], definitions: dict[str, Any]) -> dict[str, Any]:
    if "$ref" in node:
        node = definitions[node["$ref"].rpartition("/")[2]] | node
    strict: dict[str, Any] = {}
    for keyword, value in node.items():
        match keyword:
            case "$defs" | "$ref" | "default" | "discriminator" | "examples" | "title" | "uniqueItems":
                pass
            # llama.cpp cannot make a grammar of these. The answer is still validated against them.
            case "maxLength" | "maxItems" if value >= LLAMA_REPETITIONS:
                pass
            case "pattern" if "\\" in value:
                pass
            case "properties":
                strict[keyword] = {name: _strict(field, definitions) for name, field in value.items()}
            case "anyOf" | "oneOf":
                strict["anyOf"] = [_strict(option, definitions) for option in value]
            case "items":
                strict[keyword] = _strict(value, definitions)
            case "const":
                strict["enum"] = [value]
            case _:
                strict[keyword] = value
    if strict.get("type") == "object":
        if "properties" not in strict:
            raise TypeError("A strict schema cannot hold a dict: use a list of models.")
        strict |= {"required": list(strict["properties"]), "additionalProperties": False}
    return strict
