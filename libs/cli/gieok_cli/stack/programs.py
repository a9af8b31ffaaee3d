"""Programs come from conda-forge, and are installed once for all of a user's data folders."""

import asyncio
import hashlib
import os
import shutil
from dataclasses import dataclass
from pathlib import Path

import click
import platformdirs
from filelock import FileLock
lazy import rattler

from gieok_cli.stack.account import UNPRIVILEGED, is_root


@dataclass(frozen=True)
class Programs:
    title: str
    specs: tuple[str, ...]

    @property
    def prefix(self) -> Path:
        return cache() / hashlib.sha256(" ".join(self.specs).encode()).hexdigest()[:12]

    @property
    def installed(self) -> bool:
        return (self.prefix / "installed").exists()


PROGRAMS = {
    "servers": Programs("PostgreSQL and RabbitMQ", ("postgresql 18.*", "pgvector", "rabbitmq-server 4.2.*")),
    # Asked for by name alone, the solver may pick a CUDA build of several gigabytes.
    "llama": Programs("llama.cpp", ("llama.cpp * cpu*",)),
}


def cache() -> Path:
    """Return the programs' folder. Root's is outside its home, which the servers' user cannot read."""
    usual = platformdirs.site_cache_path if is_root() else platformdirs.user_cache_path
    return Path(os.environ.get("GIEOK_PROGRAMS") or usual("gieok") / "programs").absolute()


def install(name: str) -> Path:
    programs = PROGRAMS[name]
    os.umask(0o022)
    try:
        _prepare(cache())
        with FileLock(cache() / "lock"):
            if not programs.installed:
                click.echo(f"Installing {programs.title} in {cache()} (only this once).", err=True)
                asyncio.run(_install(programs))
    except OSError as error:
        raise _bad_folder(f"cannot be written ({error.strerror})") from error
    return programs.prefix


def _prepare(folder: Path) -> None:
    if any(letter.isspace() for letter in str(folder)):
        raise _bad_folder("has a space in its path, which Erlang's scripts cannot bear")
    folder.mkdir(parents=True, exist_ok=True)
    if is_root() and not all(part.stat().st_mode & 0o001 for part in (folder, *folder.parents)):
        raise _bad_folder(f"is closed to `{UNPRIVILEGED}`, the user that runs the servers for root")


def _bad_folder(reason: str) -> click.ClickException:
    return click.ClickException(f"The programs' folder {cache()} {reason}: set GIEOK_PROGRAMS to another.")


async def _install(programs: Programs) -> None:
    channel = os.environ.get("GIEOK_CONDA_CHANNEL") or "conda-forge"
    downloads = cache() / "downloads"
    shutil.rmtree(programs.prefix, ignore_errors=True)  # An interrupted attempt may have left files.
    try:
        records = await rattler.solve(
            [channel],
            programs.specs,
            gateway=rattler.Gateway(downloads / "index", show_progress=True),
            virtual_packages=rattler.VirtualPackage.detect(),
        )
        await rattler.install(records, programs.prefix, cache_dir=downloads / "packages")
    except Exception as error:  # The errors of rattler share no base class.
        cause = " ".join(str(error).split())[:300].rstrip(".")
        raise click.ClickException(
            f"Could not download {programs.title} ({cause}): check the network and try again."
        ) from error
    (programs.prefix / "installed").touch()
    shutil.rmtree(downloads, ignore_errors=True)
