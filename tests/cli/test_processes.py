import asyncio
import subprocess
import sys

import click
import pytest

from gieok_cli.folder import Folder, StackRecord
from gieok_cli.stack.ports import Ports, accepts, port_of, refuse_callers
from gieok_cli.stack.processes import Child, Supervisor, stop_orphans
from tests.support.services import eventually
from tests.support.stack import free_port

SLEEP = [sys.executable, "-c", "import time; time.sleep(60)"]


async def never():
    return False


async def test_a_child_that_refuses_to_start_ends_the_start_with_its_own_reason(tmp_path):
    async with Supervisor(Folder(tmp_path)) as supervisor:
        supervisor.start(Child("shy", [sys.executable, "-c", "exit('Error: Set the key.')"], {}))
        with pytest.raises(click.ClickException, match="shy could not start: Set the key"):
            await supervisor.until(never, "It")


async def test_a_child_that_keeps_dying_is_restarted_ever_more_slowly(tmp_path, capsys):
    lines = []
    async with Supervisor(Folder(tmp_path)) as supervisor:
        supervisor.mark_ready("http://ready")
        supervisor.start(Child("frail", [sys.executable, "-c", "exit(3)"], {}))
        await eventually(lambda: lines.extend(capsys.readouterr().err.splitlines()) or len(lines) >= 3)
    for line, pause in zip(lines, ("0.25", "0.5", "1"), strict=False):
        assert line.startswith(f"frail ended with status 3; restarting it in {pause} s")


def test_orphans_are_ended_and_a_stranger_with_an_orphans_pid_is_spared(tmp_path):
    with subprocess.Popen(SLEEP) as orphan, subprocess.Popen(SLEEP) as stranger:
        record = StackRecord()
        record.add_process("orphan", orphan.pid)
        record.processes["gone"] = stranger.pid, record.processes["orphan"][1] - 60
        Folder(tmp_path).record(record)
        stop_orphans(Folder(tmp_path))
        outcomes = orphan.wait(5), stranger.poll()
        stranger.kill()
    assert outcomes == (-15, None)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux lets a socket stop listening")
async def test_callers_are_refused_while_no_service_listens_and_the_port_is_kept():
    with Ports() as ports:
        listener = ports.listener()
        port = port_of(listener)
        for _ in range(2):
            assert not await accepts(port)
            listener.listen()
            assert await accepts(port)
            await asyncio.sleep(0)
            refuse_callers(listener)


def test_two_stacks_that_are_still_starting_cannot_claim_one_port():
    port = free_port()
    with Ports() as first, Ports() as second:
        first.public(port)
        with pytest.raises(click.ClickException, match=f"Cannot use port {port}"):
            second.public(port)
