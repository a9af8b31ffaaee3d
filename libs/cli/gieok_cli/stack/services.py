"""This module describes the services' processes. Replicas share a listener, and so its callers."""

import json
import os
import socket
from collections.abc import Iterator, Mapping

from gieok_cli.folder import StackRecord
from gieok_cli.stack.ports import LOOPBACK, port_of, refuse_callers
from gieok_cli.stack.processes import Child, gieok
from gieok_cli.stack.servers import Servers
from gieok_contracts.base import Service

INTERNAL = [service for service in Service if service is not Service.GATEWAY]


def url_of(listener: socket.socket) -> str:
    return f"http://{LOOPBACK}:{port_of(listener)}"


def environment(
    service: Service, listeners: Mapping[Service, socket.socket], servers: Servers, admin_key: str
) -> dict[str, str]:
    env = {
        **os.environ,
        **{f"GIEOK_{peer.schema.upper()}_URL": url_of(listeners[peer]) for peer in INTERNAL},
        "DATABASE_URL": servers.database_url_of(service),
        "AMQP_URL": servers.amqp_url,
    }
    if service is Service.GATEWAY:
        return env | {"GIEOK_ADMIN_KEY": admin_key, "GIEOK_READY_WITH": json.dumps(INTERNAL)}
    return {name: value for name, value in env.items() if name not in ("GIEOK_ADMIN_KEY", "GIEOK_READY_WITH")}


def replicas(
    service: Service, count: int, listener: socket.socket, env: Mapping[str, str], running: StackRecord
) -> Iterator[Child]:
    names = [service.value, *(f"{service}.{number}" for number in range(2, count + 1))]

    def after_exit() -> None:
        if not any(map(running.alive, names)):
            refuse_callers(listener)

    command = gieok("run", service.value, "--fd", str(listener.fileno()))
    for name in names:
        yield Child(name, command, env, {"pass_fds": [listener.fileno()]}, after_exit=after_exit)
