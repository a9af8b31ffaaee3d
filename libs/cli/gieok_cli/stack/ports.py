"""The stack keeps its loopback ports for as long as it runs."""

import asyncio
import socket
import sys
from contextlib import ExitStack, suppress

import click

LOOPBACK = "127.0.0.1"


class Ports(ExitStack):
    def public(self, port: int) -> socket.socket:
        try:
            # Until someone listens, another stack could bind the TCP port too. The UDP one settles the claim.
            self.enter_context(socket.socket(type=socket.SOCK_DGRAM)).bind((LOOPBACK, port))
            return self.listener(port)
        except OSError as error:
            raise click.ClickException(
                f"Cannot use port {port} ({error.strerror}): choose another with --port."
            ) from error

    def listener(self, port: int | None = None) -> socket.socket:
        """Return a bound socket that does not listen yet, so that callers are refused and do not wait."""
        if port is None:  # Bind by number, or `refuse_callers` would give the port up.
            port = self.reserve()
        listener = self.enter_context(socket.socket())
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind((LOOPBACK, port))
        return listener

    def reserve(self) -> int:
        """Reserve a port for a program that binds it by itself. Linux gives it to no one else meanwhile."""
        holder = self.listener(0)
        port = port_of(holder)
        if sys.platform != "linux":
            holder.close()
        return port


def port_of(listener: socket.socket) -> int:
    return int(listener.getsockname()[1])


def refuse_callers(listener: socket.socket) -> None:
    """Refuse connections until the next `listen`."""
    with suppress(OSError):
        # On a socket that is not listening, Linux would keep the shutdown, and hang up on every later caller.
        if listener.getsockopt(socket.SOL_SOCKET, socket.SO_ACCEPTCONN):
            listener.shutdown(socket.SHUT_RD)


async def accepts(port: int) -> bool:
    try:
        _, writer = await asyncio.open_connection(LOOPBACK, port)
    except OSError:
        return False
    writer.close()
    return True
