"""These tests cover what the commands do without a stack."""

import asyncio
import os
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

import click
import pytest
from click.testing import CliRunner
from yarl import URL

from gieok_cli.client import find_stack
from gieok_cli.folder import Folder, StackRecord, owner_database_url
from gieok_cli.main import COMMANDS, main
from gieok_cli.stack import model, programs
from tests.support.services import listen
from tests.support.stack import free_port, gieok


def complaint(status, output):
    """Return the one sentence that a failed command ends with."""
    assert status == 1, output
    assert "Traceback" not in output
    assert output.count("Error: ") == 1
    assert output.splitlines()[-1].startswith("Error: ")
    return output.splitlines()[-1]


@pytest.fixture
def open_folder():
    """Yield a folder that the unprivileged user can reach, unlike `tmp_path`."""
    with tempfile.TemporaryDirectory() as name:
        Path(name).chmod(0o755)
        yield Path(name)


@pytest.fixture
def folder_in_use(tmp_path, monkeypatch):
    for name in ("DATABASE_URL", "GIEOK_ADMIN_KEY"):
        monkeypatch.delenv(name, raising=False)
    folder, running = (
        Folder(tmp_path),
        StackRecord("http://127.0.0.1:8123", "postgresql://owner", "", "admin"),
    )
    running.add_process("up", os.getpid())
    folder.record(running)
    folder.write_secret("owner-token", "owner")
    return folder


def test_help_lists_every_command_without_importing_one():
    script = "import sys, gieok_cli.main as m; m.main(['--help'], standalone_mode=False); print(*sys.modules)"
    printed = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert all(summary in printed for _, summary in COMMANDS.values())
    assert {name for name in printed.split() if name.startswith("gieok_")} == {"gieok_cli", "gieok_cli.main"}


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_explains_itself(name):
    assert f"Usage: gieok {name}" in CliRunner().invoke(main, [name, "--help"]).output


@pytest.mark.parametrize(
    ("asked", "environment", "provider"),
    [
        (None, {}, "local"),
        (None, {"GEMINI_API_KEY": ""}, "local"),
        (None, {"GEMINI_API_KEY": "key"}, "gemini"),
        ("none", {"GEMINI_API_KEY": "key"}, "none"),
    ],
)
def test_the_model_is_the_one_asked_for_then_gemini_with_a_key_then_local(asked, environment, provider):
    assert model.choose(asked, environment).provider == provider


@pytest.mark.parametrize(
    "option",
    ["--model=gpt", "--scale=gateway=2", "--scale=chat-gateway", "--scale=chat-gateway=0", "--port=70000"],
)
def test_up_refuses_a_bad_option_before_it_touches_the_disk(option, tmp_path):
    result = CliRunner().invoke(main, ["up", "--data", str(tmp_path / "data"), option])
    assert result.exit_code == 2
    assert option.partition("=")[0] in result.output
    assert not (tmp_path / "data").exists()


async def test_a_taken_port_gets_one_sentence(tmp_path):
    with listen() as taken:
        port = taken.getsockname()[1]
        up, run = await asyncio.gather(
            gieok("up", "--data", tmp_path, "--port", port), gieok("run", "billing-ledger", "--port", port)
        )
    assert f"Cannot use port {port}" in complaint(*up)
    assert f"Cannot listen on 127.0.0.1:{port}" in complaint(*run)


async def test_a_failed_download_gets_one_sentence_and_counts_as_no_installation(tmp_path, open_folder):
    with socket.socket() as refusing:
        refusing.bind(("127.0.0.1", 0))
        channel = f"http://127.0.0.1:{refusing.getsockname()[1]}/channel"
        env = {"GIEOK_PROGRAMS": str(open_folder), "GIEOK_CONDA_CHANNEL": channel}
        outcome = await gieok("up", "--data", tmp_path, "--port", free_port(), env=env)
    assert "Could not download PostgreSQL and RabbitMQ" in complaint(*outcome)
    assert not list(open_folder.glob("*/installed"))


def test_a_programs_folder_that_cannot_work_is_refused_with_the_remedy(tmp_path, monkeypatch):
    monkeypatch.setenv("GIEOK_PROGRAMS", str(tmp_path / "my programs"))
    with pytest.raises(click.ClickException, match=r"has a space .* set GIEOK_PROGRAMS"):
        programs.install("servers")


async def test_up_names_the_server_of_yours_that_refuses_it(tmp_path, deployment):
    nowhere = str(URL(deployment.database_url).with_path("no_such_database"))
    wrong = str(URL(deployment.amqp_url).with_password("not-the-password"))
    database, broker = await asyncio.gather(
        *(
            gieok("up", "--data", tmp_path / name, "--port", free_port(), env=env)
            for name, env in {
                "a": {"DATABASE_URL": nowhere, "AMQP_URL": deployment.amqp_url},
                "b": {"DATABASE_URL": deployment.database_url, "AMQP_URL": wrong},
            }.items()
        )
    )
    assert 'DATABASE_URL: database "no_such_database" does not exist' in complaint(*database)
    assert "RabbitMQ at AMQP_URL" in complaint(*broker)
    assert "not-the-password" not in broker[1]


async def test_run_refuses_to_start_without_an_explicit_model(deployment):
    env = {"DATABASE_URL": deployment.database_url, "AMQP_URL": deployment.amqp_url, "GEMINI_API_KEY": "key"}
    for outcome in await asyncio.gather(
        *(gieok("run", name, "--port", free_port(), env=env) for name in ("chat-gateway", "memory-writer"))
    ):
        assert "GIEOK_MODEL" in complaint(*outcome)


async def test_migrate_lets_a_service_log_in_once_it_has_a_password(deployment):
    env = {"DATABASE_URL": deployment.database_url, "GIEOK_LEDGER_DB_PASSWORD": "it's a secret"}
    assert await gieok("migrate", env=env) == (0, "The database is up to date.\n")
    logins = "SELECT rolname FROM pg_roles WHERE rolcanlogin AND starts_with(rolname, current_database())"
    assert [row[0].rpartition("_")[2] for row in await deployment.fetch(logins)] == ["ledger"]


def test_commands_find_the_running_stack_through_its_folder(folder_in_use):
    client = find_stack(None, folder_in_use.path, None)
    assert (client.url, client.token, client.admin_key) == ("http://127.0.0.1:8123", "owner", "admin")
    assert owner_database_url(folder_in_use.path) == "postgresql://owner"


def test_a_folders_credentials_never_go_to_another_address(folder_in_use):
    client = find_stack("http://127.0.0.1:8124", folder_in_use.path, None)
    assert client.token is None
    with pytest.raises(click.ClickException, match="set GIEOK_ADMIN_KEY"):
        _ = client.admin_key


def test_a_stranger_with_the_pid_of_a_dead_stack_is_not_taken_for_it(folder_in_use):
    record = folder_in_use.last_record()
    pid, started = record.processes["up"]
    record.processes["up"] = pid, started - 60
    folder_in_use.record(record)
    with pytest.raises(click.ClickException, match="No `gieok up` is ready"):
        find_stack(None, folder_in_use.path, None)
