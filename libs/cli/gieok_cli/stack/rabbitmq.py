"""This module configures and runs the embedded RabbitMQ."""

import os
import shutil
from pathlib import Path

from gieok_cli.folder import Folder, write_private
from gieok_cli.stack.account import path_for_server, server_options, set_owner
from gieok_cli.stack.ports import LOOPBACK, Ports, accepts
from gieok_cli.stack.processes import Child

USER = "gieok"


class RabbitMQ:
    def __init__(self, prefix: Path, folder: Folder, ports: Ports) -> None:
        self._prefix, self._home = prefix, folder.rabbitmq
        self._port, self._epmd_port, self._node_port = ports.reserve(), ports.reserve(), ports.reserve()
        self._password, self._cookie = folder.secret("rabbitmq"), folder.secret("erlang-cookie")
        self._booted = self._home / "booted"
        self.url = f"amqp://{USER}:{self._password}@{LOOPBACK}:{self._port}/"

    def prepare(self) -> tuple[Child, Child]:
        """Return Erlang's port mapper and the broker. RabbitMQ's own mapper would listen everywhere."""
        if not self._booted.exists():  # An interrupted first boot leaves a node without its user.
            shutil.rmtree(self._home / "queues", ignore_errors=True)
        self._write_files()
        options = server_options(self._home)
        epmd = [str(self._prefix / "bin/epmd"), "-address", LOOPBACK, "-port", str(self._epmd_port)]
        server = [str(self._prefix / "lib/rabbitmq/sbin/rabbitmq-server"), "-noinput"]
        broker = Child("rabbitmq", server, self._environment(), options, before_start=self._write_files)
        return Child("epmd", epmd, {}, options), broker

    def _write_files(self) -> None:
        """Write the files before each start, so that a broker that has lost its folder comes back."""
        self._home.mkdir(exist_ok=True)
        write_private(self._home / "rabbitmq.conf", self._configuration())
        write_private(self._home / "plugins", "[].\n")
        write_private(self._home / ".erlang.cookie", self._cookie)
        set_owner(self._home)

    async def ready(self) -> bool:
        if listening := await accepts(self._port):
            write_private(self._booted, "")
        return listening

    def _configuration(self) -> str:
        settings = {
            "listeners.tcp.1": f"{LOOPBACK}:{self._port}",
            "default_user": USER,
            "default_pass": self._password,
            "log.console": "true",
            "log.console.level": "warning",
            "log.console.use_colors": "off",
            "log.file": "false",
            # Messages stay in memory until this log is full, and its default is 512 MB.
            "raft.wal_max_size_bytes": 16 * 2**20,
        }
        return "".join(f"{name} = {value}\n" for name, value in settings.items())

    def _environment(self) -> dict[str, str]:
        home = path_for_server(self._home)
        return {
            "PATH": f"{self._prefix / 'bin'}:{os.defpath}",
            "LANG": "C.UTF-8",
            "HOME": str(home),
            "ERL_EPMD_PORT": str(self._epmd_port),
            "ERL_EPMD_ADDRESS": LOOPBACK,
            "ERL_AFLAGS": "-start_epmd false -kernel inet_dist_use_interface {127,0,0,1}",
            "ERL_CRASH_DUMP_SECONDS": "0",  # A dump would hold chat text.
            "RABBITMQ_ALLOW_INPUT": "true",  # The script then becomes the broker, not its parent.
            "RABBITMQ_SCHEDULER_BIND_TYPE": "u",  # The cores are shared.
            "RABBITMQ_NODENAME": "gieok@localhost",
            "RABBITMQ_DIST_PORT": str(self._node_port),
            "RABBITMQ_MNESIA_BASE": str(home / "queues"),
            "RABBITMQ_LOG_BASE": str(home),
            "RABBITMQ_CONFIG_FILE": str(home / "rabbitmq.conf"),
            "RABBITMQ_ENABLED_PLUGINS_FILE": str(home / "plugins"),
        }
