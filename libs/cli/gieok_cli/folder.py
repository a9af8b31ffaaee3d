"""The data folder of `gieok up` holds its databases, secrets and logs, and records what is running."""

import json
import os
import secrets
import shlex
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import BinaryIO

import click
import platformdirs
import psutil
from filelock import FileLock, Timeout

STARTING_SECONDS = 30

data_option = click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    envvar="GIEOK_DATA",
    metavar="DIR",
    help=f"The data folder of `gieok up`.  [default: {platformdirs.user_data_dir('gieok')}]",
)


@dataclass
class StackRecord:
    """`gieok up` writes this for the other commands, and for the next `up` in case it is killed."""

    url: str = ""
    """This is empty until the stack is ready."""
    database_url: str = ""
    amqp_url: str = ""
    admin_key: str = ""
    processes: dict[str, tuple[int, float]] = field(default_factory=dict)
    """Each process has its pid and start time, since the system may reuse a pid."""

    def add_process(self, name: str, pid: int) -> None:
        with suppress(psutil.NoSuchProcess):
            self.processes[name] = pid, psutil.Process(pid).create_time()

    def alive(self, name: str) -> psutil.Process | None:
        with suppress(KeyError, psutil.Error):
            pid, started = self.processes[name]
            process = psutil.Process(pid)
            if process.create_time() == started and process.status() != psutil.STATUS_ZOMBIE:
                return process
        return None


class Folder:
    def __init__(self, path: Path | None) -> None:
        self.path = (path or platformdirs.user_data_path("gieok")).expanduser().absolute()
        self.postgres, self.rabbitmq = self.path / "postgres", self.path / "rabbitmq"
        self.secrets, self.logs = self.path / "secrets", self.path / "logs"
        self._record = self.path / "running.json"

    @property
    def option(self) -> str:
        """Return the `--data` option that selects this folder, or nothing for the default folder."""
        return "" if self.path == Folder(None).path else f" --data {shlex.quote(str(self.path))}"

    @contextmanager
    def locked(self) -> Iterator[None]:
        with ExitStack() as held:
            try:
                self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
                held.enter_context(FileLock(self.path / "lock", blocking=False, mode=0o600))
            except Timeout:
                raise click.ClickException(
                    f"Another gieok is using {self.path}: stop it first, or name another folder with --data."
                ) from None
            except OSError as error:
                raise click.ClickException(
                    f"Cannot write to {self.path} ({error.strerror}): name another folder with --data."
                ) from error
            yield

    def secret(self, name: str) -> str:
        """Return a secret, which is generated the first time that it is asked for."""
        if not (value := self.read_secret(name)):
            self.write_secret(name, value := secrets.token_hex(24))
        return value

    def read_secret(self, name: str) -> str | None:
        path = self.secrets / name
        return path.read_text().strip() if path.exists() else None

    def write_secret(self, name: str, value: str) -> None:
        self.secrets.mkdir(mode=0o700, exist_ok=True)
        write_private(self.secrets / name, value + "\n")

    def record(self, running: StackRecord) -> None:
        write_private(self._record, json.dumps(asdict(running), indent=2))

    def forget(self) -> None:
        self._record.unlink(missing_ok=True)

    def last_record(self) -> StackRecord:
        try:
            return StackRecord(**json.loads(self._record.read_text()))
        except FileNotFoundError:
            return StackRecord()
        except OSError as error:
            raise click.ClickException(f"Cannot read {self._record}: {error.strerror}.") from error

    def running(self) -> StackRecord | None:
        """Return the record of the running stack, if any. Wait a while for one that is starting."""
        deadline = time.monotonic() + STARTING_SECONDS
        while (record := self.last_record()).alive("up") and time.monotonic() < deadline:
            if record.url:
                return record
            time.sleep(0.1)
        return None

    def not_running(self, otherwise: str) -> click.ClickException:
        return click.ClickException(
            f"No `gieok up` is ready on {self.path}: start it, name its folder with --data, or {otherwise}."
        )


def owner_database_url(data: Path | None) -> str:
    """Return the URL of the login that can read every schema."""
    if url := os.environ.get("DATABASE_URL"):
        return url
    folder = Folder(data)
    if running := folder.running():
        return running.database_url
    raise folder.not_running("set DATABASE_URL")


def write_private(path: Path, text: str) -> None:
    with atomic_write(path) as file:
        file.write(text.encode())


@contextmanager
def atomic_write(path: Path) -> Iterator[BinaryIO]:
    """Write a file that only its owner can read. It appears whole or not at all, even after a crash."""
    descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=".draft-")
    try:
        with os.fdopen(descriptor, "wb") as file:
            yield file
            file.flush()
            os.fsync(descriptor)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)
