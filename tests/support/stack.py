"""A real `gieok up`, in a process of its own, for end-to-end tests, chaos runs and benchmarks."""

import asyncio
import os
import shutil
import signal
import sysconfig
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from subprocess import DEVNULL, PIPE, STDOUT

import psutil

from gieok_cli.client import Client
from gieok_cli.folder import Folder
from gieok_cli.stack.ports import Ports
from tests.support.deployment import Deployment
from tests.support.services import eventually

GIEOK = Path(sysconfig.get_path("scripts")) / "gieok"
START_SECONDS = 900  # the first start on a machine downloads the servers and the encoder
KEPT = ("GIEOK_PROGRAMS", "GIEOK_CONDA_CHANNEL", "GIEOK_ENCODER_DIR")


def environment(env=None):
    """Without the developer's own servers, models and keys."""
    own = ("GIEOK_", "DATABASE_URL", "AMQP_URL", "GEMINI_", "OPENAI_", "OTEL_")
    inherited = {
        name: value for name, value in os.environ.items() if name in KEPT or not name.startswith(own)
    }
    return inherited | dict(env or {})


async def gieok(*arguments, env=None, stdin=""):
    """Runs a command to its end, and gives its exit status and its output."""
    process = await asyncio.create_subprocess_exec(
        GIEOK, *map(str, arguments), env=environment(env), stdin=PIPE, stdout=PIPE, stderr=STDOUT
    )
    output, _ = await process.communicate(stdin.encode())
    return process.returncode, output.decode()


def free_port():
    with Ports() as ports:
        return ports.reserve()


class Stack:
    """`env` and `args` may be changed between starts. The model is `none` unless either names another."""

    def __init__(self, data, env=None, args=()):
        self.folder, self.env, self.args = Folder(Path(data)), dict(env or {}), list(args)
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.output = ""
        """What the latest `up` has printed. The services' own logs are in `logs()`."""
        self.process = None

    async def start(self):
        self.output = ""
        self.process = await asyncio.create_subprocess_exec(
            *(GIEOK, "up", "--data", self.folder.path, "--port", str(self.port), *self.args),
            env=environment({"GIEOK_MODEL": "none", **self.env}),
            stdin=DEVNULL,
            stdout=PIPE,
            stderr=STDOUT,
        )
        self._reading = asyncio.create_task(self._read())
        await eventually(lambda: "  Logs " in self.output or self._reading.done(), START_SECONDS)
        assert not self._reading.done(), f"gieok up ended:\n{self.output}\n{self.logs()}"
        running = self.folder.running()
        self.admin_key, self.owner_token = running.admin_key, self.folder.read_secret("owner-token")
        self.database_url, self.amqp_url = running.database_url, running.amqp_url

    async def _read(self):
        async for line in self.process.stdout:
            self.output += line.decode(errors="replace")

    async def stop(self, how=signal.SIGTERM):
        """Signals `up` alone, and gives its exit status."""
        with suppress(ProcessLookupError):
            self.process.send_signal(how)
        await self._reading
        return await self.process.wait()

    async def kill(self, name=None):
        """SIGKILL for one of `pids`, which `up` then restarts, or else for every process of the stack."""
        if name:
            victim = self.pids[name]
            os.kill(victim, signal.SIGKILL)
            return await eventually(lambda: self.pids.get(name) != victim)
        up = psutil.Process(self.process.pid)
        up.suspend()
        for process in [*up.children(recursive=True), up]:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        return await self.process.wait()

    async def freeze(self, names, seconds):
        """SIGSTOP for some of `pids` and their children, and SIGCONT after that long."""
        frozen = []
        try:
            for parent in [psutil.Process(self.pids[name]) for name in names]:
                parent.suspend()
                for process in (parent, *parent.children(recursive=True)):
                    with suppress(psutil.NoSuchProcess):
                        process.suspend()
                        frozen.append(process)
            await asyncio.sleep(seconds)
        finally:
            for process in frozen:
                with suppress(psutil.NoSuchProcess):
                    process.resume()

    async def wipe_broker(self):
        """Kills RabbitMQ and deletes its whole folder."""
        psutil.Process(self.pids["rabbitmq"]).suspend()
        shutil.rmtree(self.folder.rabbitmq)
        await self.kill("rabbitmq")

    async def restart(self):
        await self.stop()
        await self.start()

    @property
    def pids(self):
        """The living ones of up, postgres, rabbitmq, epmd, llama-server, chat-gateway, chat-gateway.2..."""
        record = self.folder.last_record()
        return {name: pid for name, (pid, _) in record.processes.items() if record.alive(name)}

    @property
    def deployment(self):
        """As the database's owner. The servers' ports change at each start."""
        return Deployment(self.database_url, self.amqp_url)

    def client(self, token=None):
        """To be entered with `async with`. It calls as the owner, unless given another's token."""
        return Client(self.url, token or self.owner_token, self.admin_key)

    def logs(self):
        paths = sorted(self.folder.logs.glob("*.log"))
        return "\n".join(f"== {path.name}\n{path.read_text(errors='replace')}" for path in paths)


@asynccontextmanager
async def running_stack(data, env=None, args=()):
    stack = Stack(data, env, args)
    try:
        await stack.start()
        yield stack
    finally:
        if stack.process:
            await stack.stop()
