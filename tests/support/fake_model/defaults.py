"""The fake gives these answers unless a test scripts others."""

import math
import re
import zlib

OPENINGS = ("I see.", "그렇구나.", "Oh, really?", "응, 듣고 있어.", "That makes sense.")
CLOSINGS = ("Tell me more.", "그래서 어떻게 됐어?", "What happened next?", "더 얘기해 줘.")


def short_reply(count):
    return f"{OPENINGS[count % len(OPENINGS)]} {CLOSINGS[count % len(CLOSINGS)]}"


def minimal_instance(schema):
    """Return the smallest value that satisfies a JSON schema whose references are inlined."""
    if "const" in schema:
        return schema["const"]
    if "enum" in schema:
        return schema["enum"][0]
    if options := schema.get("anyOf"):
        return None if {"type": "null"} in options else minimal_instance(options[0])
    match schema.get("type"):
        case "object":
            return {name: minimal_instance(schema["properties"][name]) for name in schema.get("required", ())}
        case "array":
            return [minimal_instance(schema["items"]) for _ in range(schema.get("minItems", 0))]
        case "string":
            formatted = {"date": "2030-01-01", "date-time": "2030-01-01T00:00:00Z"}
            text = "They talked.".ljust(schema.get("minLength", 0), ".")[: schema.get("maxLength")]
            return formatted.get(schema.get("format"), text)
        case "integer" | "number":
            low = schema.get("minimum", schema.get("exclusiveMinimum", -1) + 1)
            return min(max(0, low), schema.get("maximum", math.inf))
        case "boolean":
            return False
    return None


def embedding(text, dimensions):
    """Hash words and letter pairs, so that texts which share them are near each other."""
    vector = [0.0] * dimensions
    for word in re.findall(r"\w+", text.lower()) or [""]:
        for feature in (word, *(word[at : at + 2] for at in range(len(word) - 1))):
            vector[zlib.crc32(feature.encode()) % dimensions] += 1
    length = math.hypot(*vector)
    return [value / length for value in vector]
