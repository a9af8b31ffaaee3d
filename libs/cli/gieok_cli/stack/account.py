"""PostgreSQL and RabbitMQ run as the user who started them, but never as root."""

import os
import pwd
from pathlib import Path
from typing import Any

UNPRIVILEGED = "nobody"


def is_root() -> bool:
    return os.geteuid() == 0


def server_options(folder: Path) -> dict[str, Any]:
    """Return options for `subprocess.Popen`, which enters the folder before it gives up root."""
    options: dict[str, Any] = {"cwd": folder, "umask": 0o077}
    if is_root():
        user = pwd.getpwnam(UNPRIVILEGED)
        options |= {"user": user.pw_uid, "group": user.pw_gid, "extra_groups": []}
    return options


def path_for_server(folder: Path) -> Path:
    """Return a path to the server's working folder that needs no access to the folders above it."""
    here = Path("/proc/self/cwd")
    return here if here.is_symlink() else folder


def set_owner(folder: Path) -> None:
    folder.chmod(0o700)
    if is_root():
        user = pwd.getpwnam(UNPRIVILEGED)
        for _, folders, files, parent in os.fwalk(folder):
            for name in (".", *folders, *files):
                os.chown(name, user.pw_uid, user.pw_gid, dir_fd=parent, follow_symlinks=False)
