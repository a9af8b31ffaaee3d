"""The whole product behind a real PgBouncer in transaction mode."""

import asyncio
import os
import shutil
from contextlib import asynccontextmanager

import pytest
from yarl import URL

from gieok_cli.stack.ports import accepts
from gieok_contracts.base import Service
from gieok_runtime.database import role_name
from gieok_runtime.migrate import migrate
from gieok_runtime.settings import database_name
from gieok_runtime.starting import CannotStart
from tests.runtime.support import runtime_of
from tests.support.product import product_on
from tests.support.services import eventually
from tests.support.stack import free_port

PASSWORD = "password-of-the-tests"


@asynccontextmanager
async def pooler(deployment, folder):
    """Gives each service's URL. Two server connections a role make the clients take turns at them."""
    server, name, port = URL(deployment.database_url), database_name(deployment.database_url), free_port()
    roles = {service: role_name(name, service) for service in Service}
    await migrate(deployment.database_url, dict.fromkeys(Service, PASSWORD))
    (folder / "users").write_text("".join(f'"{role}" "{PASSWORD}"\n' for role in roles.values()))
    (folder / "pgbouncer.ini").write_text(
        f"[databases]\n{name} = host={server.host} port={server.port}\n"
        f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
        f"auth_type = scram-sha-256\nauth_file = {folder}/users\n"
        "pool_mode = transaction\ndefault_pool_size = 2\n"
    )
    account = ["--user", "nobody"] if os.geteuid() == 0 else []
    process = await asyncio.create_subprocess_exec("pgbouncer", "--quiet", *account, folder / "pgbouncer.ini")
    try:
        await eventually(lambda: accepts(port))
        yield {
            service: f"postgresql://{role}:{PASSWORD}@127.0.0.1:{port}/{name}"
            for service, role in roles.items()
        }
    finally:
        process.kill()
        await process.wait()


@pytest.mark.skipif(
    not (os.environ.get("CI") or shutil.which("pgbouncer")), reason="pgbouncer is not installed"
)
async def test_chat_memory_charges_and_the_live_feed_work_through_a_pooler(deployment, tmp_path):
    async def talk(user):
        chat, gems = await user.new_chat(), await user.balance()
        async with user.events("GET", "/v1/events") as feed:
            events = feed.aiter_sse()
            await anext(events)
            said = [await chat.say(text) for text in ("FACT cat=mochi", "FACT dog=bori", *"abcde")]
            await anext(event async for event in events if event.event == "memory")
        await chat.delete(said[1]["message"]["id"])
        assert (await chat.remembered(), await user.balance()) == (["cat is mochi"], gems - 7)
        await user.delete("/v1/me")

    async with pooler(deployment, tmp_path) as urls:
        pooled = {"pgbouncer": True, "statement_cache": 0, "listen_url": deployment.database_url}
        settings = {service.schema: {"database_url": url, **pooled} for service, url in urls.items()}
        async with product_on(deployment, **settings) as product:
            await asyncio.gather(*[talk(await product.admin.new_user()) for _ in range(6)])
            await product.purged("mochi")


async def test_a_pooled_service_refuses_a_login_that_is_not_its_own(deployment):
    with pytest.raises(CannotStart, match="own role"):
        await runtime_of(Service.LEDGER, deployment, pgbouncer=True).__aenter__()
