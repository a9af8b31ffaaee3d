"""Walks the OpenAPI document, so that a new route is tested without anyone remembering to."""

import re
from uuid import uuid4

from litestar.routes import HTTPRoute

from gieok_contracts.base import Service
from gieok_runtime.server import create_app
from tests.access.routes import Owner, send
from tests.access.support import export
from tests.support.deployment import SERVICE_TOKEN
from tests.support.product import ADMIN_KEY

OPEN = {"live", "ready", "get_sign_in_options", "sign_in", "sign_up"}
UNLISTED = {
    "/",
    "/static/{version}/{name}",
    "/openapi.json",
    "/docs",
    "/docs/openapi.json",
    "/docs/{path}",
    "/docs/assets/{version}/{name}",
}


def routes_of(service, product):
    settings = product.deployment.settings | (
        {"model": "none"} if service in (Service.GATEWAY, Service.WRITER) else {}
    )
    app = create_app(service, **settings, **({"admin_key": "k"} if service is Service.GATEWAY else {}))
    return {
        (method, route.path_format)
        for route in app.routes
        if isinstance(route, HTTPRoute)
        for method in route.methods - {"OPTIONS"}
    }


async def statuses(product, operations, ids, token):
    return {
        each.name: (await send(product.admin.http, each.request(ids), token)).status_code
        for each in operations
    }


async def test_the_document_leaves_out_no_route_but_the_pages(product, operations):
    listed = {(each.method, each.path) for each in operations}
    assert {path for _, path in routes_of(Service.GATEWAY, product) - listed} == UNLISTED
    assert len({each.name for each in operations}) == len(operations)


async def test_nobody_gets_past_any_route(product, operations):
    owner, revoked = await Owner.new(product), await product.admin.new_user()
    await revoked.post("/v1/auth/sign-out")
    assert {each.name for each in operations if "security" not in each.spec} == OPEN
    guarded = [each for each in operations if each.name not in OPEN]
    for token in (None, revoked.token, SERVICE_TOKEN):
        assert await statuses(product, guarded, owner.ids, token) == {each.name: 401 for each in guarded}


async def test_a_user_gets_past_no_admin_route_even_for_their_own_account(product, operations):
    owner, guarded = await Owner.new(product), [each for each in operations if each.for_admins]
    assert await statuses(product, guarded, owner.ids, owner.api.token) == {
        each.name: 403 for each in guarded
    }


async def test_the_admin_key_opens_no_users_route(product, operations):
    guarded = [each for each in operations if not each.for_admins and each.name not in OPEN]
    answers = await statuses(product, guarded, (await Owner.new(product)).ids, ADMIN_KEY)
    assert {name for name, status in answers.items() if status != 403} == {
        "list_chat_models",
        "list_prices",
        "list_summary_models",
    }


async def test_someone_elses_id_is_as_unknown_as_one_that_was_made_up(product, operations):
    """Each id is swapped alone, and then all of them. The stranger is an admin, which must not matter."""
    owner, stranger = await Owner.new(product), await Owner.new(product, admin=True)
    before, http, tried = await export(owner.api), owner.api.http, []
    for operation in (each for each in operations if not each.for_admins):
        taken = [name for name, value in owner.ids.items() if value in str(operation.request({name: value}))]
        for swapped in {*((name,) for name in taken), tuple(taken)} - {()}:
            theirs, made_up = [
                await send(http, operation.request(stranger.ids | ids), stranger.api.token)
                for ids in (
                    {name: owner.ids[name] for name in swapped},
                    {name: str(uuid4()) for name in swapped},
                )
            ]
            assert (theirs.status_code, theirs.text) == (made_up.status_code, made_up.text), operation.name
            tried.append((operation.name, swapped, theirs.status_code))
    assert [each for each in tried if each[2] != 404] == [("list_conversations", ("character_id",), 200)]
    assert await export(owner.api) == before


async def test_the_same_requests_work_for_the_owner(product, operations):
    """Or the refusals above would prove nothing."""
    refused, owner = {}, await Owner.new(product)
    for operation in (each for each in operations if "{" in each.path and not each.for_admins):
        answer = await send(owner.api.http, operation.request(owner.ids), owner.api.token)
        if answer.status_code == 404:  # an earlier request deleted it
            owner = await Owner.new(product)
            answer = await send(owner.api.http, operation.request(owner.ids), owner.api.token)
        if not answer.is_success:
            refused[operation.name] = answer.status_code
    # These are found, but in use or outdated.
    assert refused == {"delete_character": 409, "edit_message": 409, "replace_memory_text": 409}


async def test_internal_routes_take_only_the_service_token(product, user):
    for service in set(Service) - {Service.GATEWAY}:
        routes = [route for route in routes_of(service, product) if not route[1].startswith("/health/")]
        assert len(routes) > 4
        for method, path in routes:
            url = product.services[service].url + re.sub(r"\{\w+\}", str(uuid4()), path)
            for token in (None, user.token, ADMIN_KEY):
                answer = await send(user.http, {"method": method, "url": url}, token)
                assert answer.status_code == 401, (service, path)
