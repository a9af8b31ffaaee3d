"""`gieok backup` writes a data folder to one file, and `gieok restore` reads it back.

An event that has left an outbox is only in RabbitMQ until it is consumed, so a dump of PostgreSQL alone could
lose a charge or a purge. A backup is therefore the files of both servers, taken while neither runs.
"""

import gzip
import shutil
import tarfile
import tempfile
import zlib
from pathlib import Path

import click

from gieok_cli.folder import Folder, atomic_write, data_option
from gieok_cli.stack.processes import stop_orphans


def _parts(folder: Folder) -> tuple[Path, ...]:
    """The secrets come last. `up` refuses a database without them, so it refuses a partial restore."""
    return folder.postgres, folder.rabbitmq, folder.secrets


@click.command("backup")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@data_option
def backup(file: Path, data: Path | None) -> None:
    """Write a data folder to FILE, a .tar.gz that holds every chat and secret. Stop `gieok up` first."""
    folder = Folder(data)
    if not all(part.is_dir() for part in _parts(folder)):
        raise click.ClickException(
            f"{folder.path} does not hold an embedded PostgreSQL and RabbitMQ: name the right folder with "
            "--data, or back up your own servers with their own tools."
        )
    if file.exists():
        raise click.ClickException(f"{file} exists already: choose another name.")
    with folder.locked():
        stop_orphans(folder)
        try:
            with (
                atomic_write(file) as output,
                tarfile.open(fileobj=output, mode="w:gz", compresslevel=3) as tar,
            ):
                tar.dereference = True  # A part may be a link to another disk.
                for part in _parts(folder):
                    tar.add(part, part.name)
        except OSError as error:
            raise click.ClickException(f"Cannot back up to {file}: {error}.") from error
    click.echo(f"Wrote {file} ({file.stat().st_size / 1e6:.1f} MB). It is not encrypted: keep it private.")


@click.command("restore")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@data_option
def restore(file: Path, data: Path | None) -> None:
    """Make a data folder from FILE, which `gieok backup` wrote. It never overwrites one."""
    folder = Folder(data)
    with folder.locked():
        if any(part.exists() for part in _parts(folder)):
            raise click.ClickException(
                f"{folder.path} holds data already: move it away, or name a new folder with --data."
            )
        with tempfile.TemporaryDirectory(dir=folder.path, prefix=".restore-") as scratch:
            unpacked = _parts(Folder(_unpack(file, Path(scratch))))
            if not all(part.is_dir() for part in unpacked):
                raise click.ClickException(f"{file} is not a backup of Gieok.")
            for part in unpacked:
                part.chmod(0o700)
                shutil.move(part, folder.path)
    click.echo(f"Restored into {folder.path}. Start it with `gieok up{folder.option}`.")


def _unpack(file: Path, scratch: Path) -> Path:
    try:
        with gzip.open(file) as stream, tarfile.open(fileobj=stream, mode="r|") as tar:
            tar.extractall(scratch, filter=_refuse_links)
            while stream.read(2**20):  # The checksum is at the very end.
                pass
    except (gzip.BadGzipFile, EOFError, zlib.error, tarfile.TarError) as error:
        raise click.ClickException(f"{file} is damaged, or is not a backup of Gieok ({error}).") from error
    except OSError as error:
        raise click.ClickException(f"Cannot restore from {file}: {error}.") from error
    return scratch


def _refuse_links(member: tarfile.TarInfo, destination: str) -> tarfile.TarInfo:
    """Refuse links. A backup has none, and a chain of them can get past the data filter."""
    if not (member.isfile() or member.isdir()):
        raise tarfile.SpecialFileError(member)
    return tarfile.data_filter(member, destination)
