"""These tests cover the backup file. `test_stack.py` restores a real stack."""

import io
import os
import tarfile

import pytest
from click.testing import CliRunner

from gieok_cli.folder import Folder
from gieok_cli.main import main


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)))


@pytest.fixture
def folder(tmp_path):
    folder = Folder(tmp_path / "data")
    for part in (folder.postgres, folder.rabbitmq):
        part.mkdir(parents=True)
        (part / "file").write_bytes(os.urandom(50_000))
    folder.secret("postgres")
    return folder


@pytest.fixture
def backup(folder, tmp_path):
    assert run("backup", tmp_path / "backup.tar.gz", "--data", folder.path).exit_code == 0
    return tmp_path / "backup.tar.gz"


def test_only_its_owner_can_read_a_backup(backup):
    assert backup.stat().st_mode & 0o777 == 0o600


def test_a_restore_says_how_to_start_that_very_folder(backup, tmp_path):
    output = run("restore", backup, "--data", tmp_path / "my copy").output
    assert f"`gieok up --data '{tmp_path}/my copy'`" in output


def test_files_that_are_links_are_restored_as_files(folder, tmp_path):
    (folder.postgres / "soft").symlink_to("file")
    (folder.postgres / "hard").hardlink_to(folder.postgres / "file")
    run("backup", tmp_path / "backup", "--data", folder.path)
    run("restore", tmp_path / "backup", "--data", tmp_path / "new")
    restored = [each.read_bytes() for each in Folder(tmp_path / "new").postgres.iterdir()]
    assert restored == [(folder.postgres / "file").read_bytes()] * 3


def test_neither_command_overwrites_anything(folder, backup):
    assert "exists already" in run("backup", backup, "--data", folder.path).output
    assert "holds data already" in run("restore", backup, "--data", folder.path).output


def test_a_folder_without_embedded_servers_is_not_passed_off_as_backed_up(tmp_path):
    assert "does not hold" in run("backup", tmp_path / "backup", "--data", tmp_path / "empty").output
    assert not list(tmp_path.iterdir())


def archive_of(name):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz") as tar:
        tar.addfile(tarfile.TarInfo(name))
    return buffer.getvalue()


def with_a_link(good):
    buffer, link = io.BytesIO(), tarfile.TarInfo("postgres/link")
    link.type, link.linkname = tarfile.SYMTYPE, "file"
    with tarfile.open(fileobj=io.BytesIO(good)) as source, tarfile.open(fileobj=buffer, mode="w:gz") as tar:
        for member in source:
            tar.addfile(member, source.extractfile(member))
        tar.addfile(link)
    return buffer.getvalue()


@pytest.mark.parametrize(
    "spoil",
    [
        lambda good: good[: len(good) // 2],
        lambda good: good[:30_000] + bytes([good[30_000] ^ 1]) + good[30_001:],
        lambda good: b"",
        lambda good: archive_of("holiday.jpg"),
        lambda good: archive_of("../../escaped"),
        with_a_link,
    ],
    ids=["cut short", "one bit flipped", "empty", "another archive", "a path that leads out", "a link"],
)
def test_a_bad_file_restores_nothing(backup, tmp_path, spoil):
    backup.write_bytes(spoil(backup.read_bytes()))
    result = run("restore", backup, "--data", tmp_path / "new")
    assert result.exit_code == 1
    assert "is not a backup of Gieok" in result.output
    assert {path.name for path in (tmp_path / "new").iterdir()} <= {"lock"}
    assert not (tmp_path / "escaped").exists()
