import re
from base64 import b64encode
from copy import deepcopy
from hashlib import sha256

from gieok_gateway.http.reference.page import render


async def test_the_reference_shows_every_operation_and_loads_nothing(product, document, operations):
    page = (await product.admin.http.get("/docs")).raise_for_status().text
    anchors, links = set(re.findall(r' id="([^"]+)"', page)), set(re.findall(r'(?:href|src)="([^"]+)"', page))
    assert anchors >= {each.name for each in operations}
    assert {link for link in links if link.removeprefix("#") not in anchors} == {"/openapi.json", "data:,"}
    assert "<script" not in page
    style = b64encode(sha256(re.search("<style>(.*)</style>", page, re.DOTALL)[1].encode()).digest()).decode()
    assert f"default-src 'none'; style-src 'sha256-{style}'" in page
    assert await product.admin.get("/docs/openapi.json") == document


def test_markup_in_a_description_stays_text(document):
    marked = deepcopy(document)
    marked["paths"]["/v1/me"]["get"]["description"] = "Cards have `<START>` & more."
    assert "<p>Cards have <code>&lt;START&gt;</code> &amp; more.</p>" in render(marked)


def defaults_in(schema, schemas, place):
    if "$ref" in schema:
        yield from defaults_in(schemas[schema["$ref"].rpartition("/")[2]], schemas, place)
    if "default" in schema:
        yield place
    for name, each in schema.get("properties", {}).items():
        yield from defaults_in(each, schemas, f"{place}.{name}")
    for each in (*schema.get("oneOf", ()), *schema.get("allOf", ()), *schema.get("anyOf", ())):
        yield from defaults_in(each, schemas, place)
    if "items" in schema:
        yield from defaults_in(schema["items"], schemas, f"{place}[]")


def test_no_body_that_changes_something_declares_a_default(operations):
    """A generated client would send the default, and so overwrite what its caller left alone."""
    found = {
        each.name: list(defaults_in(each.body_schema, each.schemas, "body"))
        for each in operations
        if each.method in ("PATCH", "PUT") and each.body_schema
    }
    assert found.keys() >= {"change_character", "set_default_settings", "replace_persona"}
    assert {name: places for name, places in found.items() if places} == {}


def test_a_body_that_creates_something_keeps_its_defaults(operations):
    (create,) = [each for each in operations if each.name == "create_character"]
    assert "body.audience" in defaults_in(create.body_schema, create.schemas, "body")
