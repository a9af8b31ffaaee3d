"""`gieok run` runs one service in the foreground."""

import socket

import click

from gieok_contracts.base import Service
lazy from gieok_runtime.server import serve
lazy from gieok_runtime.starting import CannotStart


@click.command("run")
@click.argument("name", metavar="SERVICE", type=click.Choice([service.value for service in Service]))
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--port", type=click.IntRange(1, 65535), help="[default: 8000 to 8003, in the order above]")
@click.option("--fd", type=int, hidden=True, help="A bound socket that `gieok up` passed down.")
def command(name: str, host: str, port: int | None, fd: int | None) -> None:
    """Run one service against DATABASE_URL and AMQP_URL.

    SERVICE is chat-gateway, memory-writer, memory-retriever or billing-ledger.
    The first two also need GIEOK_MODEL.
    """
    service = Service(name)
    with _bind(host, port or service.default_port) if fd is None else socket.socket(fileno=fd) as listener:
        try:
            serve(service, listener)
        except CannotStart as error:
            raise click.ClickException(str(error)) from error


def _bind(host: str, port: int) -> socket.socket:
    """Bind without listening, so that a proxy tries another replica until the service is ready."""
    bound = socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET)
    bound.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    try:
        bound.bind((host, port))
    except OSError as error:
        raise click.ClickException(
            f"Cannot listen on {host}:{port} ({error.strerror}): choose another --host or --port."
        ) from error
    return bound
