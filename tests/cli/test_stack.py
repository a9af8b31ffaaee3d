"""These tests share one real `gieok up`, and each leaves it running."""

import asyncio
import ipaddress
import signal

import aiohttp
import psutil
import pytest

from gieok_cli.client import Refused
from gieok_contracts.base import Service
from tests.support.fake_model import fake_model
from tests.support.services import eventually
from tests.support.stack import free_port, gieok, running_stack


@pytest.fixture(scope="module")
async def env():
    async with fake_model() as fake:
        yield {**fake.env, "GIEOK_MODEL": "openai:fake", "GIEOK_EMBEDDER": "openai:fake"}


@pytest.fixture(scope="module")
async def stack(env, tmp_path_factory):
    awkward = tmp_path_factory.mktemp("private") / ("기억's data " + "long" * 40)
    async with running_stack(awkward, env, ["--scale", "billing-ledger=2"]) as stack:
        yield stack


async def converse(stack, text):
    async with stack.client() as client:
        character = await client.call("POST", "/v1/characters", json={"name": "Mina", "description": "Kind."})
        made = await client.call("POST", "/v1/conversations", json={"character_id": character["id"]})
        await client.call("POST", f"/v1/conversations/{made['id']}/messages", json={"text": text})
    return f"/v1/conversations/{made['id']}"


async def texts(stack, conversation):
    async with stack.client() as client:
        return [message["text"] for message in await client.items(f"{conversation}/messages")]


async def wallet(stack):
    """Return the wallet, or a false value while it is out of reach."""
    async with stack.client() as client:
        return await client.responds_ok("/v1/wallet") and await client.call("GET", "/v1/wallet")


async def settled(stack):
    return (gems := await wallet(stack)) and gems["held"] == 0 and gems


def all_gone(pids):
    return not any(
        process.pid in pids and process.info["status"] != psutil.STATUS_ZOMBIE
        for process in psutil.process_iter(["status"])
    )


async def test_up_says_where_to_go(stack):
    assert f"{stack.url}/#token={stack.owner_token}" in stack.output
    assert (stack.folder.secrets / "admin-key").read_text().strip() == stack.admin_key
    assert stack.admin_key not in stack.output
    async with aiohttp.ClientSession() as session, session.get(f"{stack.url}/docs") as docs:
        assert docs.status == 200


async def test_each_service_is_a_process_that_logs_in_under_its_own_role(stack):
    for name in (*Service, "billing-ledger.2"):
        assert f"gieok run {name.partition('.')[0]}" in " ".join(psutil.Process(stack.pids[name]).cmdline())
    logins = await stack.deployment.fetch(
        "SELECT application_name, usename FROM pg_stat_activity WHERE application_name <> ''"
    )
    assert set(map(tuple, logins)) == {(service, f"gieok_{service.schema}") for service in Service}


def test_everything_is_on_loopback_and_the_secrets_are_private(stack):
    ours = set(stack.pids.values())
    addresses = {
        each.laddr for each in psutil.net_connections("tcp") if each.pid in ours and each.status == "LISTEN"
    }
    assert len(addresses) >= len(Service)
    assert all(ipaddress.ip_address(address.ip).is_loopback for address in addresses)
    for path in (*stack.folder.secrets.iterdir(), stack.folder.path / "running.json", stack.folder.path):
        assert path.stat().st_mode & 0o077 == 0
    assert all(psutil.Process(stack.pids[name]).uids().effective for name in ("postgres", "rabbitmq"))


async def test_a_folder_in_use_refuses_a_second_up_and_a_backup(stack, tmp_path):
    for command in (["up", "--port", free_port()], ["backup", tmp_path / "backup"]):
        status, output = await gieok(*command, "--data", stack.folder.path)
        assert status == 1
        assert output.startswith("Error: Another gieok is using")
        assert output.count("\n") == 1


async def test_whatever_dies_is_restarted(stack):
    before = stack.pids
    victims = ("postgres", "rabbitmq", "billing-ledger", "billing-ledger.2")
    await asyncio.gather(*map(stack.kill, victims))
    await eventually(lambda: stack.pids.keys() == before.keys())
    await eventually(lambda: wallet(stack))
    await converse(stack, "Still there?")
    await eventually(lambda: settled(stack), 60)  # The charge has crossed the broker.
    assert {name for name, pid in stack.pids.items() if pid != before[name]} >= set(victims)


async def test_data_survives_a_sigkill_of_every_process_and_an_owner_who_signed_out(stack):
    conversation, token = await converse(stack, "내 고양이 이름은 모찌야"), stack.owner_token
    async with stack.client() as client:
        await client.call("POST", "/v1/auth/sign-out")
    await stack.kill()
    await stack.start()
    assert stack.owner_token != token
    assert "내 고양이 이름은 모찌야" in await texts(stack, conversation)


async def test_up_killed_alone_leaves_no_orphans_and_an_erased_owner_is_made_again(stack):
    erased, orphans = stack.owner_token, set(stack.pids.values())
    async with stack.client() as client:
        await client.call("DELETE", "/v1/me")
    await stack.stop(signal.SIGKILL)
    await stack.start()
    assert all_gone(orphans)
    assert await wallet(stack)
    async with stack.client(erased) as client:
        with pytest.raises(Refused):
            await client.call("GET", "/v1/wallet")


async def test_a_backup_keeps_an_event_that_was_waiting_in_the_broker(stack, env, tmp_path):
    retriever = psutil.Process(stack.pids["memory-retriever"])
    retriever.suspend()
    conversation = await converse(stack, "My cat is called Mochi.")

    async def outbox_is_empty():
        return not await stack.deployment.fetch("SELECT FROM gateway.outbox")

    await eventually(outbox_is_empty)
    retriever.kill()
    pids = set(stack.pids.values())
    assert await stack.stop(signal.SIGINT) == 0
    assert all_gone(pids)

    assert (await gieok("backup", tmp_path / "backup", "--data", stack.folder.path))[0] == 0
    assert (await gieok("restore", tmp_path / "backup", "--data", tmp_path / "copy"))[0] == 0
    original = asyncio.create_task(stack.start())  # It runs beside its copy.
    async with running_stack(tmp_path / "copy", env) as copy, copy.client(stack.owner_token) as client:
        await original

        async def recalled():
            found = await client.call("POST", f"{conversation}/recall", json={"query": "cat"})
            return [message["text"] for message in found["messages"]]

        assert "My cat is called Mochi." in await eventually(recalled)
        assert await texts(copy, conversation) == await texts(stack, conversation)


async def test_up_uses_the_servers_it_is_given_and_goes_on_without_a_model_it_cannot_get(
    env, deployment, tmp_path
):
    given = {"DATABASE_URL": deployment.database_url, "AMQP_URL": deployment.amqp_url}
    given |= {"GIEOK_ADMIN_KEY": "chosen-by-the-operator", "GIEOK_LOCAL_MODEL_URL": ""}
    async with running_stack(tmp_path, env | given, ["--model", f"local:{tmp_path}/absent.gguf"]) as stack:
        assert stack.pids.keys() == {"up", *Service}
        assert "absent.gguf cannot be read" in stack.output
        assert stack.admin_key == "chosen-by-the-operator"
        status, output = await gieok("chat", "--data", tmp_path, stdin="Hello\n")
    assert status == 0
    assert "No model is set" in output
