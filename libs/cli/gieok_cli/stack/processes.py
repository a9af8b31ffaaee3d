"""The supervisor restarts child processes when they die. They do not outlive their parent."""

import asyncio
import ctypes
import os
import re
import signal
import sys
import time
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from subprocess import DEVNULL, PIPE, STDOUT
from typing import Any, BinaryIO, Self

import click
import psutil

from gieok_cli.folder import Folder, StackRecord

STOP_SECONDS = 45  # The gateway first finishes the replies under way.
FIRST_PAUSE_SECONDS, LONGEST_PAUSE_SECONDS, STABLE_SECONDS = 0.25, 8, 20
MAX_LOG_BYTES = 10 * 2**20
PR_SET_PDEATHSIG = 1
CAUSE = re.compile(r"[Ee]rror:|ERROR:|FATAL:|PANIC:|error loading")

_prctl = ctypes.CDLL(None).prctl if sys.platform == "linux" else None


@dataclass(frozen=True)
class Child:
    name: str
    command: Sequence[str | Path]
    env: Mapping[str, str] = field(repr=False)
    options: Mapping[str, Any] = field(default_factory=dict)
    """These go to `subprocess.Popen`."""
    stop_signal: signal.Signals = signal.SIGTERM
    before_start: Callable[[], None] = lambda: None
    after_exit: Callable[[], None] = lambda: None

    async def spawn(self, **streams: Any) -> asyncio.subprocess.Process:
        # A child gets its own session, so that Ctrl-C reaches only the parent, which stops them in order.
        return await asyncio.create_subprocess_exec(
            self.command[0],
            *self.command[1:],
            env=self.env,
            start_new_session=True,
            preexec_fn=self._exit_with_parent,
            **self.options,
            **streams,
        )

    async def run(self, stdin: str = "", *, stderr: int | None = STDOUT) -> tuple[int, str]:
        """Run the child once, and return its exit status and its output."""
        process = await self.spawn(stdin=PIPE, stdout=PIPE, stderr=stderr)
        try:
            output, _ = await process.communicate(stdin.encode())
        finally:
            await _kill_group(process)
        return await process.wait(), output.decode(errors="replace")

    async def check(self, stdin: str = "") -> None:
        status, output = await self.run(stdin)
        if status:
            raise click.ClickException(f"{self.name} failed: {error_line(output)}")

    def _exit_with_parent(self) -> None:
        if _prctl:
            _prctl(PR_SET_PDEATHSIG, int(self.stop_signal))


class Supervisor:
    """The caller must hold the folder's lock. Groups of children stop in the reverse order of starting."""

    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self._groups: list[list[asyncio.Task[None]]] = []
        self.running = StackRecord()

    async def __aenter__(self) -> Self:
        self._folder.logs.mkdir(mode=0o700, exist_ok=True)
        self.running.add_process("up", os.getpid())
        self._folder.record(self.running)
        return self

    async def __aexit__(self, *_: object) -> None:
        for group in reversed(self._groups):
            for task in group:
                task.cancel()
            await asyncio.gather(*group, return_exceptions=True)
        self._folder.forget()

    def start(self, *children: Child) -> None:
        self._groups.append([asyncio.create_task(self._keep_alive(child)) for child in children])

    async def until(self, check: Callable[[], Awaitable[bool]], what: str, seconds: float = 180) -> None:
        """Wait until `check` passes, and fail as soon as any child cannot start."""
        deadline = time.monotonic() + seconds
        while not await check():
            for task in self._tasks():
                if task.done():
                    task.result()
            if time.monotonic() > deadline:
                raise click.ClickException(
                    f"{what} did not get ready in {seconds:.0f} s: see the logs in {self._folder.logs}."
                )
            await asyncio.sleep(0.1)

    def mark_ready(self, url: str) -> None:
        """From now on a child that fails is restarted like one that was killed."""
        self.running.url = url
        self._folder.record(self.running)

    async def watch(self) -> None:
        """Wait for ever, unless a child cannot even be spawned."""
        done, _ = await asyncio.wait(self._tasks(), return_when=asyncio.FIRST_COMPLETED)
        done.pop().result()

    def _tasks(self) -> list[asyncio.Task[None]]:
        return [task for group in self._groups for task in group]

    async def _keep_alive(self, child: Child) -> None:
        log = self._folder.logs / f"{child.name}.log"
        pause = FIRST_PAUSE_SECONDS
        while True:
            began = time.monotonic()
            status, reason = await self._run_once(child, log)
            if status > 0 and not self.running.url:
                raise click.ClickException(f"{child.name} could not start: {reason} (see {log})")
            if time.monotonic() - began > STABLE_SECONDS:
                pause = FIRST_PAUSE_SECONDS
            how = f"ended with status {status}" if status >= 0 else f"was ended by signal {-status}"
            with suppress(OSError):  # A closed terminal must not prevent the restart.
                click.echo(f"{child.name} {how}; restarting it in {pause:g} s (see {log}).", err=True)
            await asyncio.sleep(pause)
            pause = min(pause * 2, LONGEST_PAUSE_SECONDS)

    async def _run_once(self, child: Child, log: Path) -> tuple[int, str]:
        with _open_log(log) as output:
            beginning = output.tell()
            child.before_start()
            process = await child.spawn(stdin=DEVNULL, stdout=output, stderr=STDOUT)
            try:
                self.running.add_process(child.name, process.pid)
                with suppress(OSError):  # A full disk must not stop the child.
                    self._folder.record(self.running)
                status = await process.wait()
            finally:
                with suppress(ProcessLookupError, TimeoutError):
                    process.send_signal(child.stop_signal)
                    await asyncio.wait_for(process.wait(), STOP_SECONDS)
                await _kill_group(process)
                child.after_exit()
            output.seek(max(output.seek(0, os.SEEK_END) - 4000, beginning))
            return status, error_line(output.read().decode(errors="replace"))


def gieok(*arguments: str) -> list[str]:
    """Return the command line that runs this program with other arguments."""
    return [sys.executable, str(Path(sys.argv[0]).absolute()), *arguments]


def stop_orphans(folder: Folder) -> None:
    """End the processes that a killed `gieok up` left behind. The caller must hold the folder's lock."""
    record = folder.last_record()
    names = [name for name in record.processes if name != "up"]
    for how in (psutil.Process.terminate, psutil.Process.kill):
        for process in filter(None, map(record.alive, names)):
            with suppress(psutil.NoSuchProcess):
                how(process)
        deadline = time.monotonic() + STOP_SECONDS
        while any(map(record.alive, names)) and time.monotonic() < deadline:
            time.sleep(0.1)


def error_line(output: str) -> str:
    """Return the last line that names a cause. A server's later lines only say that it is stopping."""
    lines = output.strip().splitlines() or ["it gave no reason"]
    causes = [line for line in lines if CAUSE.search(line)]
    return (causes or lines)[-1].strip().removeprefix("Error: ")


def _open_log(path: Path) -> BinaryIO:
    if path.exists() and path.stat().st_size > MAX_LOG_BYTES:
        path.replace(path.with_suffix(".old"))
    return path.open("a+b")


async def _kill_group(process: asyncio.subprocess.Process) -> None:
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(process.pid, signal.SIGKILL)
    await process.wait()
