"""`gieok up` runs everything on one machine, in the foreground."""

import asyncio
import os
import resource
import signal
from collections.abc import Coroutine, Iterator, Mapping
from contextlib import suppress
from pathlib import Path

import click

from gieok_cli.client import Client
from gieok_cli.folder import Folder, data_option
from gieok_cli.stack import downloads, model, services
from gieok_cli.stack.owner import owner_token
from gieok_cli.stack.ports import Ports
from gieok_cli.stack.processes import Child, Supervisor, stop_orphans
from gieok_cli.stack.servers import Servers
from gieok_contracts.base import Service
from gieok_models.specs import Spec

MAX_REPLICAS = 8
OPEN_FILES = 65536


def _model(_context: click.Context, _option: click.Parameter, asked: str | None) -> Spec:
    try:
        return model.choose(asked, os.environ)
    except ValueError as error:
        raise click.BadParameter(str(error)) from error


def _scale(_context: click.Context, _option: click.Parameter, pairs: tuple[str, ...]) -> dict[Service, int]:
    scale = dict.fromkeys(Service, 1)
    for pair in pairs:
        name, _, count = pair.partition("=")
        if name not in scale or not count.isdecimal() or not 1 <= int(count) <= MAX_REPLICAS:
            raise click.BadParameter(
                f"{pair!r} is not SERVICE=N, with N from 1 to {MAX_REPLICAS} and one of {', '.join(Service)}."
            )
        scale[Service(name)] = int(count)
    return scale


@click.command("up")
@data_option
@click.option("--port", type=click.IntRange(1, 65535), default=8000, metavar="N", help="[default: 8000]")
@click.option(
    "--model",
    "spec",
    envvar="GIEOK_MODEL",
    metavar="SPEC",
    callback=_model,
    help="gemini[:ID], vertex[:ID], openai:ID, local[:FILE] or none."
    "  [default: gemini with GEMINI_API_KEY, else local]",
)
@click.option("--scale", multiple=True, metavar="SERVICE=N", callback=_scale, help="Run N replicas.")
def command(data: Path | None, port: int, spec: Spec, scale: Mapping[Service, int]) -> None:
    """Start everything on this machine, on loopback, until Ctrl-C.

    PostgreSQL and RabbitMQ are installed on first use, unless DATABASE_URL and AMQP_URL name your own.
    """
    folder = Folder(data)
    _raise_open_file_limit()
    with folder.locked():
        stop_orphans(folder)
        try:
            asyncio.run(_run(folder, port, spec, scale))
        except OSError as error:  # The disk may be full, or the files may belong to another user.
            raise click.ClickException(f"Cannot run in {folder.path}: {error}.") from error


async def _run(folder: Folder, port: int, spec: Spec, scale: Mapping[Service, int]) -> None:
    with Ports() as ports:
        async with Supervisor(folder) as supervisor:
            await _until_signalled(_serve(folder, ports, supervisor, port, spec, scale))


async def _serve(
    folder: Folder, ports: Ports, supervisor: Supervisor, port: int, spec: Spec, scale: Mapping[Service, int]
) -> None:
    listeners = {
        service: ports.public(port) if service is Service.GATEWAY else ports.listener() for service in Service
    }
    click.echo(f"Starting Gieok in {folder.path}", err=True)
    servers = Servers(folder, ports, supervisor)
    await servers.start()
    await servers.migrate()
    model_settings = await model.provide(spec, ports, supervisor)
    if (os.environ.get("GIEOK_EMBEDDER") or "local") == "local":
        await downloads.encoder()
    await servers.await_broker()

    running = supervisor.running
    running.database_url, running.amqp_url = servers.database_url, servers.amqp_url
    running.admin_key = os.environ.get("GIEOK_ADMIN_KEY") or folder.secret("admin-key")

    def replicas(service: Service) -> Iterator[Child]:
        env = services.environment(service, listeners, servers, running.admin_key) | model_settings
        return services.replicas(service, scale[service], listeners[service], env, running)

    supervisor.start(*(child for service in services.INTERNAL for child in replicas(service)))
    # The gateway starts last, so that it stops first and can finish its replies with the others' help.
    supervisor.start(*replicas(Service.GATEWAY))
    async with Client(services.url_of(listeners[Service.GATEWAY]), admin_key=running.admin_key) as gateway:
        await supervisor.until(lambda: gateway.responds_ok("/health/ready"), "The services")
        token = await owner_token(gateway, folder)

    supervisor.mark_ready(gateway.url)
    click.echo(_welcome(gateway.url, token, folder, model_settings["GIEOK_MODEL"]))
    await supervisor.watch()


def _welcome(url: str, token: str, folder: Folder, spec: str) -> str:
    rows = {
        "Chat": f"{url}/#token={token}",
        "Terminal": f"gieok chat{folder.option}",
        "API docs": f"{url}/docs",
        "Model": "none (replies only show what was recalled)" if spec == "none" else spec,
        "Admin key": "in GIEOK_ADMIN_KEY"
        if os.environ.get("GIEOK_ADMIN_KEY")
        else folder.secrets / "admin-key",
        "Logs": folder.logs,
    }
    table = "".join(f"  {name:<11}{value}\n" for name, value in rows.items())
    return f"\n{click.style('Gieok is ready.', fg='green', bold=True)} Ctrl-C stops it.\n\n{table}"


async def _until_signalled(work: Coroutine[None, None, None]) -> None:
    """Run `work` until a signal comes. The handlers stay, so a second Ctrl-C cannot cut the stop short."""
    task = asyncio.create_task(work)
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        # SIGHUP stays ignored under nohup.
        if number is not signal.SIGHUP or signal.getsignal(number) is not signal.SIG_IGN:
            asyncio.get_running_loop().add_signal_handler(number, lambda: task.cancelling() or task.cancel())
    with suppress(asyncio.CancelledError):
        await task
    with suppress(OSError):  # The terminal may be gone.
        click.echo("Stopping.", err=True)


def _raise_open_file_limit() -> None:
    """Each open stream takes two sockets, and the usual soft limit is 1,024."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(OPEN_FILES, hard)), hard))
