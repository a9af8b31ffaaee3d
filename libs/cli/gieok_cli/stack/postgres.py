"""This module creates and runs the embedded PostgreSQL."""

import shutil
import signal
from contextlib import suppress
from pathlib import Path

import asyncpg
import click
import psutil

from gieok_cli.folder import Folder
from gieok_cli.stack.account import path_for_server, server_options, set_owner
from gieok_cli.stack.ports import LOOPBACK, Ports
from gieok_cli.stack.processes import Child

DATABASE = OWNER = "gieok"
SETTINGS = {
    "listen_addresses": LOOPBACK,
    "unix_socket_directories": "",
    "max_connections": 400,
    "shared_buffers": "128MB",  # The system caches the rest, and can take that memory back.
    "wal_buffers": "16MB",  # A long fork or import writes that much at once.
    "random_page_cost": 1.1,
    # The details of an error quote rows, and rows are chat text.
    "log_error_verbosity": "terse",
    "log_min_error_statement": "panic",
    "log_checkpoints": "off",
}


class Postgres:
    def __init__(self, prefix: Path, folder: Folder, ports: Ports) -> None:
        self._bin, self._data, self._port = prefix / "bin", folder.postgres, ports.reserve()
        if self._data.exists() and not folder.read_secret("postgres"):
            raise click.ClickException(
                f"{self._data} exists, but {folder.secrets} lacks its password: "
                "put that folder back, or name another data folder with --data."
            )
        self._password = folder.secret("postgres")
        self.url = self.url_for(OWNER, self._password)

    def url_for(self, role: str, password: str) -> str:
        return f"postgresql://{role}:{password}@{LOOPBACK}:{self._port}/{DATABASE}?sslmode=disable"

    async def prepare(self) -> Child:
        if not self._data.exists():
            await self._create()
        set_owner(self._data)
        self._clear_stale_lock()
        settings = [f"--{name}={value}" for name, value in {**SETTINGS, "port": self._port}.items()]
        return Child(
            "postgres",
            [self._bin / "postgres", "-D", path_for_server(self._data), *settings],
            {},
            server_options(self._data),
            stop_signal=signal.SIGINT,  # On SIGTERM it would wait for its clients to leave.
        )

    async def ready(self) -> bool:
        try:
            db = await asyncpg.connect(self.url, timeout=5)
        except OSError, asyncpg.CannotConnectNowError, asyncpg.PostgresConnectionError:
            return False
        await db.close()
        return True

    async def _create(self) -> None:
        """Create the database in another folder and then move it, so that a kill leaves no partial one."""
        draft = self._data.with_name(".postgres.new")
        shutil.rmtree(draft, ignore_errors=True)
        draft.mkdir()
        set_owner(draft)
        inside, options = path_for_server(draft), server_options(draft)
        # Korean text search needs libc's C.UTF-8.
        flags = ["--locale=C.UTF-8", "--encoding=UTF8", "--auth-local=reject", "--auth-host=scram-sha-256"]
        await Child("initdb", [self._bin / "initdb", "-D", inside, "-U", OWNER, *flags], {}, options).check()
        single: list[str | Path] = [self._bin / "postgres", "--single", "-D", inside, "--exit_on_error=on"]
        await Child("postgres", [*single, "postgres"], {}, options).check(
            f"ALTER ROLE {OWNER} PASSWORD '{self._password}'\nCREATE DATABASE {DATABASE}\n"
        )
        draft.rename(self._data)

    def _clear_stale_lock(self) -> None:
        """Remove a stale lock. PostgreSQL would take a zombie or a reused pid for a running server."""
        lock = self._data / "postmaster.pid"
        with suppress(FileNotFoundError, ValueError, psutil.NoSuchProcess):
            pid, _, started, *_ = lock.read_text().splitlines()
            holder = psutil.Process(int(pid))
            if holder.status() != psutil.STATUS_ZOMBIE and abs(holder.create_time() - int(started)) < 10:
                return
        lock.unlink(missing_ok=True)
