"""The OpenAPI document tells generated clients the truth."""


async def test_the_document_is_also_served_beside_its_page(product, document):
    assert await product.admin.get("/docs/openapi.json") == document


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
