"""Finds the JSON in a model's answer, which may stand in a code fence, among prose or after a thought."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from pydantic import BaseModel

from gieok_models.repairs import storable
from gieok_models.thoughts import opens_thought, without_thoughts

OBJECT_START = re.compile(r'\{\s*"')
MAX_STARTS = 200
STRING_OR_LAST_COMMA = re.compile(r'("(?:[^"\\]|\\.)*+")|,(?=\s*[\]}])', re.DOTALL)
DECODER = json.JSONDecoder(strict=False)


def find_answer[Answer: BaseModel](text: str, schema: type[Answer]) -> Answer | None:
    """Return the longest object that fits the schema. A shorter one is likely an example of the shape."""
    if opens_thought(text):
        return None
    # What looks like the end of a thought may be a quotation inside the JSON.
    for candidate in dict.fromkeys([without_thoughts(text), text]):
        for _, found in sorted(_objects(candidate), key=lambda each: -each[0]):
            with suppress(ValueError, RecursionError):
                return schema.model_validate(_storable(found))
    return None


def _objects(text: str) -> Iterator[tuple[int, object]]:
    """Yield each object in the text after its length, nested ones included."""
    for start in islice(OBJECT_START.finditer(text), MAX_STARTS):
        rest = text[start.start() :]
        with suppress(ValueError, RecursionError):
            try:
                found, length = DECODER.raw_decode(rest)
            except ValueError:
                found, length = DECODER.raw_decode(STRING_OR_LAST_COMMA.sub(r"\1", rest))
            yield length, found


def _storable(value: object) -> object:
    match value:
        case str():
            return storable(value)
        case list():
            return list(map(_storable, value))
        case dict():
            return {storable(name): _storable(each) for name, each in value.items()}
    return value
