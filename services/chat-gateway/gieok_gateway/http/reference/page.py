"""The API's reference, as one page made from the OpenAPI document. It has no script and loads nothing."""

import json
import re
from base64 import b64encode
from collections import defaultdict
from collections.abc import Iterable
from hashlib import sha256
from html import escape
from importlib.resources import files

from gieok_gateway.http.reference.document import Json

STYLE = (files(__package__) / "page.css").read_text(encoding="utf-8")
POLICY = (
    f"default-src 'none'; style-src 'sha256-{b64encode(sha256(STYLE.encode()).digest()).decode()}';"
    " img-src data:; base-uri 'none'; form-action 'none'"
)
BOUNDS = {
    "minimum": "at least {:,.10g}",
    "exclusiveMinimum": "over {:,.10g}",
    "maximum": "at most {:,.16g}",
    "minLength": "{:,} or more characters",
    "maxLength": "up to {:,} characters",
    "maxItems": "up to {:,} items",
}


def render(document: Json) -> str:
    groups = defaultdict(list)
    for path, methods in document["paths"].items():
        for method, operation in methods.items():
            groups[operation.get("tags", ["Other"])[0]].append(_operation(method, path, operation, document))
    sections = {tag: "".join(groups[tag]) for tag in sorted(groups, key=_place)}
    components, info = document["components"], document["info"]
    sections["Errors"] = _table(
        (f"<code>{status}</code>", _prose(error["description"]))
        for status, error in components["responses"].items()
    ) + _fields(components["schemas"]["Problem"])
    sections["Objects"] = "".join(
        f'<article id="{escape(name)}"><h3>{_object_name(name)}</h3>{_prose(schema.get("description"))}'
        f"{_fields(schema) or _type(schema)}</article>"
        for name, schema in sorted(components["schemas"].items())
    )
    links = "".join(f'<a href="#{_anchor(title)}">{escape(title)}</a>' for title in sections)
    body = "".join(
        f'<section id="{_anchor(title)}"><h2>{escape(title)}</h2>{content}</section>'
        for title, content in sections.items()
    )
    title = f"{escape(info['title'])} API"
    return f"""<!doctype html><html lang="en"><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,"><title>{title}</title><style>{STYLE}</style>
<nav aria-label="Sections"><strong>{title}</strong>{links}<a href="/openapi.json">openapi.json</a></nav>
<main><h1>{title} <small>{escape(info["version"])}</small></h1>
{_prose(info["description"])}{body}</main></html>"""


def _place(tag: str) -> tuple[bool, bool]:
    return tag == "Health", tag.startswith("Admin")


def _anchor(title: str) -> str:
    return "section-" + re.sub(r"\W+", "-", title.lower())


def _operation(method: str, path: str, operation: Json, document: Json) -> str:
    caller = (
        "an admin" if path.startswith("/v1/admin/") else "a user" if operation.get("security") else "anyone"
    )
    parts = [_prose(operation.get("description")), f'<p class="note">For {caller}.</p>']
    if parameters := [each for each in operation.get("parameters", ()) if each["in"] != "path"]:
        rows = (_row(each["name"], each["schema"], each["required"], each["in"]) for each in parameters)
        parts += ["<h4>Parameters</h4>", _table(rows)]
    if body := operation.get("requestBody"):
        parts += ["<h4>Body</h4>", _content(body, document)]
    for status, answer in operation["responses"].items():
        if status.startswith("2"):
            parts += [f"<h4>Answer {status}</h4>", _content(answer, document)]
    errors = ", ".join(status for status in operation["responses"] if not status.startswith("2"))
    parts.append(f'<p class="note"><a href="#{_anchor("Errors")}">Errors</a>: {errors}</p>')
    shown = re.sub(r"\{\w+\}", r"<var>\g<0></var>", escape(path).replace("/", "<wbr>/"))
    return (
        f'<details id="{escape(operation["operationId"])}"><summary><b class="{method}">{method.upper()}</b>'
        f"<code>{shown}</code><span>{escape(operation['summary'])}</span></summary>"
        f"<div>{''.join(parts)}</div></details>"
    )


def _content(message: Json, document: Json) -> str:
    parts = []
    for media_type, content in message.get("content", {}).items():
        schema = content.get("schema", {})
        named = document["components"]["schemas"].get(schema.get("$ref", "").rpartition("/")[2], schema)
        parts.append(_fields(named) or f"<p><code>{escape(media_type)}</code></p>")
    return "".join(parts) or "<p>No content.</p>"


def _fields(schema: Json) -> str:
    required = schema.get("required", ())
    return _table(_row(name, each, name in required) for name, each in schema.get("properties", {}).items())


def _row(name: str, schema: Json, required: bool, place: str | None = None) -> tuple[str, ...]:
    notes = [
        *([place] if place else []),
        *([] if required else ["optional"]),
        *([f"default {json.dumps(schema['default'], ensure_ascii=False)}"] if "default" in schema else []),
        *(
            words.format(each[bound])
            for each in (schema, *schema.get("oneOf", ()))
            for bound, words in BOUNDS.items()
            if bound in each
        ),
    ]
    note = f'<p class="note">{escape(" · ".join(notes))}</p>' if notes else ""
    return f"<code>{escape(name)}</code>", _type(schema), _prose(schema.get("description")) + note


def _type(schema: Json) -> str:
    if name := schema.get("$ref", "").rpartition("/")[2]:
        return f'<a href="#{escape(name)}">{_object_name(name)}</a>'
    if choices := schema.get("oneOf") or schema.get("anyOf"):
        return " or ".join(map(_type, choices))
    if values := schema.get("enum") or ("const" in schema and [schema["const"]]):
        return " ".join(f"<code>{escape(json.dumps(value, ensure_ascii=False))}</code>" for value in values)
    if "items" in schema:
        return f"list of {_type(schema['items'])}"
    kind = schema.get("format") or schema.get("type", "any")
    return escape(kind if isinstance(kind, str) else " or ".join(kind))


def _object_name(name: str) -> str:
    return escape(re.sub(r"^Page_(\w+)_$", r"Page of \1", name))


def _table(rows: Iterable[tuple[str, ...]]) -> str:
    lines = "".join(f"<tr>{''.join(f'<td>{cell}</td>' for cell in row)}</tr>" for row in rows)
    return lines and f"<table>{lines}</table>"


def _prose(text: str | None) -> str:
    """Docstrings use only paragraphs and `code`."""
    marked = re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(text or ""))
    return "".join(f"<p>{paragraph}</p>" for paragraph in marked.split("\n\n") if paragraph)
