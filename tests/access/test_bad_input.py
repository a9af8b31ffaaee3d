"""Whatever is sent, the answer is no 500, and is as the OpenAPI document says."""

import json
import os
from copy import deepcopy

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from schemathesis import GenerationMode
from schemathesis.specs.openapi import checks

from gieok_gateway.base.api import REQUEST_BYTES
from tests.access.routes import Owner, send
from tests.support.deployment import deployed
from tests.support.product import ADMIN_KEY, product_on

EXAMPLES = int(os.environ.get("GIEOK_TEST_EXAMPLES", "3"))
"""For each operation, valid and invalid."""
CHECKS = [
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_headers_conformance,
    checks.response_schema_conformance,
]
POISONS = {str: ["a\x00b", "\ud800"], int: [2**31, 2**63, -1], float: [1e308]}
FAR_DATES = ["0001-01-01T00:00:00+14:00", "9999-12-31T23:59:59-12:00"]


def poisoned(value):
    """Copies of a body, each with one value that a database or an encoder may choke on."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            for poison in poisoned(value[key]):
                (copy := deepcopy(value))[key] = poison
                yield copy
    else:
        yield from POISONS.get(type(value), ())
        yield from FAR_DATES if str(value).endswith(":00Z") else ()


class Caller:
    """An owner who is replaced once a request may have used up their things."""

    def __init__(self, product):
        self._product, self._owner = product, None

    async def for_(self, operation):
        if self._owner is None or not await self._whole():
            self._owner = await Owner.new(self._product)
        return self._owner.ids, ADMIN_KEY if operation.for_admins else self._owner.api.token

    async def _whole(self):
        ids, api = self._owner.ids, self._owner.api
        path = f"/v1/conversations/{ids['conversation_id']}/messages/{ids['message_id']}/variants"
        return (await send(api.http, {"method": "GET", "url": path}, api.token)).is_success


@pytest.fixture(scope="module")
async def product(servers):
    """Its own, since these requests change prices and the like."""
    async with deployed(servers) as deployment, product_on(deployment, gateway={"sign_up": True}) as product:
        product.fake.record = False
        yield product


async def test_no_field_or_parameter_lets_a_nul_a_lone_surrogate_or_a_vast_number_cause_a_500(
    product, operations
):
    caller, failed = Caller(product), []
    for operation in operations:
        ids, token = await caller.for_(operation)
        request = operation.request(ids)
        tries = [(request | {"json": body}, {}) for body in poisoned(request.get("json"))]
        for each in operation.parameters("query"):
            for poison in ("%00", "%ED%A0%80", "9" * 20, "9999-12-31"):
                query = "&".join(map("=".join, (request["params"] | {each["name"]: poison}).items()))
                tries.append((request | {"url": f"{request['url']}?{query}", "params": None}, {}))
        for each in operation.parameters("path"):
            if each["schema"].get("format") != "uuid":
                tries += [
                    (operation.request(ids | {each["name"]: poison}), {})
                    for poison in ("%00", "%ED%A0%80", "%3F")
                ]
        for each in operation.parameters("header"):
            tries += [(request, {each["name"]: poison}) for poison in (b"\xff", "9" * 20)]
        for attempt, headers in tries:
            if (await send(product.admin.http, attempt, token, headers)).status_code == 500:
                failed.append((operation.name, attempt, headers))
    assert failed == []


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        (b'{"name": ', 400, "JSON"),
        (b'{"name": "\xff"}', 400, "JSON"),
        (b'{"name": "\\ud800"}', 400, "escape"),
        (b'{"name": "a\\u0000"}', 422, "name: must not contain a NUL"),
        (b'{"name": ' + b"[" * 5_000 + b"]" * 5_000 + b"}", 400, "nested"),
        (b'{"name": ' + b"[" * 100_000 + b"]" * 100_000 + b"}", 413, "brackets"),
        (b'{"name": ' + b"[" * 150 + b"]" * 150 + b"}", 422, "name"),
        (b'{"name": ' + b"9" * 10_000 + b"}", 400, "JSON"),
        (b"", 422, "body"),
        (b"null", 422, "body"),
        (b"[]", 422, "body"),
        (b'{"nmae": "a"}', 422, "nmae"),
        (b" " * REQUEST_BYTES + b"{}", 413, "2 MiB"),
    ],
    ids=lambda value: str(value)[:24],
)
async def test_a_body_that_cannot_be_read_gets_a_problem_that_says_why(user, body, status, cause):
    answer = await user.http.post("/v1/personas", content=body, headers=user.headers())
    assert (answer.status_code, answer.headers["content-type"]) == (status, "application/problem+json"), (
        answer.text
    )
    assert cause in answer.json()["detail"]


async def test_no_route_chokes_on_a_body_that_is_broken_or_endless(product, operations):
    async def endless():
        for _ in range(80):
            yield b" " * 2**20

    caller, failed = Caller(product), []
    for operation in (each for each in operations if "requestBody" in each.spec):
        ids, token = await caller.for_(operation)
        request = {name: each for name, each in operation.request(ids).items() if name != "json"}
        for body in (b"", b"{", b"[]", b"\xff\xfe", b'{"a":' * 50_000):
            answer = await send(product.admin.http, request | {"content": body}, token)
            if answer.status_code not in (400, 413, 422) and (body or answer.status_code >= 500):
                failed.append((operation.name, body[:9], answer.status_code))
    assert failed == []
    for path in ("/v1/personas", "/v1/characters/import"):
        request = {"method": "POST", "url": path, "content": endless()}
        assert (
            await send(product.admin.http, request, (await product.admin.new_user()).token)
        ).status_code == 413


def drawn(operation, mode, ids):
    cases = []
    known = {each.name: ids[each.name] for each in operation.path_parameters if each.name in ids}

    @settings(max_examples=EXAMPLES, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
    @given(operation.as_strategy(generation_mode=mode))
    def collect(case):
        case.path_parameters = {**(case.path_parameters or {}), **known}
        if isinstance(case.body, dict):
            case.body |= {name: ids[name] for name in case.body.keys() & ids.keys()}
        cases.append(case)

    collect()
    return cases


async def test_schemathesis_finds_no_500_and_no_answer_that_the_document_does_not_give(
    product, document, operations
):
    schema, caller, failed, count = schemathesis.openapi.from_dict(document), Caller(product), [], 0
    schema.config.generation.update(with_security_parameters=False)
    for operation in operations:
        ids, token = await caller.for_(operation)
        subject = schema[operation.path][operation.method]
        takes_input = operation.body_schema or operation.parameters("query")
        for mode in GenerationMode if takes_input else [GenerationMode.POSITIVE]:
            for case in drawn(subject, mode, ids):
                call = case.as_transport_kwargs(base_url=product.url)
                body = {"json": call["json"]} if "json" in call else {"content": call.get("data") or None}
                request = {"method": call["method"], "url": call["url"], "params": call["params"], **body}
                headers = {name: value.strip().encode("latin-1") for name, value in call["headers"].items()}
                answer, count = await send(product.admin.http, request, token, headers), count + 1
                try:
                    assert answer.status_code != 500
                    if operation.name != "follow_events":
                        case.validate_response(answer, checks=CHECKS)
                except (AssertionError, BaseExceptionGroup) as error:
                    failed.append(
                        (
                            operation.name,
                            answer.status_code,
                            json.dumps(request, default=repr)[:300],
                            repr(error)[:600],
                        )
                    )
    print(f"{count} requests to {len(operations)} operations")
    assert not failed, "\n".join(map(str, {each[:2]: each for each in failed}.values()))
