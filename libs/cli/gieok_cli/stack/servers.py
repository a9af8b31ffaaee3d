"""A stack uses the database and the broker that the environment names, or else embedded ones."""

import os
lazy import logging

import click
lazy import aio_pika
lazy from aio_pika.exceptions import CONNECTION_EXCEPTIONS

from gieok_cli.folder import Folder
from gieok_cli.migrate import password_variable
from gieok_cli.stack import downloads
from gieok_cli.stack.ports import Ports
from gieok_cli.stack.postgres import DATABASE, Postgres
from gieok_cli.stack.processes import Child, Supervisor, error_line, gieok
from gieok_cli.stack.rabbitmq import RabbitMQ
from gieok_contracts.base import Service


class Servers:
    def __init__(self, folder: Folder, ports: Ports, supervisor: Supervisor) -> None:
        self._folder, self._ports, self._supervisor = folder, ports, supervisor
        self._postgres: Postgres | None = None
        self._rabbitmq: RabbitMQ | None = None
        self.database_url, self.amqp_url = os.environ.get("DATABASE_URL", ""), os.environ.get("AMQP_URL", "")

    async def start(self) -> None:
        if self.amqp_url:
            await _check_broker(self.amqp_url)
        else:
            self._rabbitmq = RabbitMQ(await downloads.program_prefix("servers"), self._folder, self._ports)
            self.amqp_url = self._rabbitmq.url
            self._supervisor.start(*self._rabbitmq.prepare())
        if not self.database_url:
            self._postgres = Postgres(await downloads.program_prefix("servers"), self._folder, self._ports)
            self.database_url = self._postgres.url
            self._supervisor.start(await self._postgres.prepare())

    async def migrate(self) -> None:
        env = {**os.environ, "DATABASE_URL": self.database_url}
        if self._postgres:
            await self._supervisor.until(self._postgres.ready, "PostgreSQL", seconds=600)
            env |= {password_variable(service): self._password(service) for service in Service}
        status, output = await Child("migrate", gieok("migrate"), env).run()
        if status:
            raise click.ClickException(error_line(output))

    async def await_broker(self) -> None:
        if self._rabbitmq:
            await self._supervisor.until(self._rabbitmq.ready, "RabbitMQ")

    def database_url_of(self, service: Service) -> str:
        """On someone else's server, a service logs in as given and then takes its own role."""
        if not self._postgres:
            return self.database_url
        return self._postgres.url_for(f"{DATABASE}_{service.schema}", self._password(service))

    def _password(self, service: Service) -> str:
        return self._folder.secret(f"postgres-{service.schema}")


async def _check_broker(url: str) -> None:
    """Fail early if the broker is unreachable. The services would wait for it silently."""
    logging.getLogger("aiormq").setLevel(logging.CRITICAL)
    malformed = click.ClickException("AMQP_URL must look like amqp://USER:PASSWORD@HOST/VHOST.")
    if not url.startswith(("amqp://", "amqps://")):
        raise malformed
    try:
        await (await aio_pika.connect(url, timeout=10)).close()
    except CONNECTION_EXCEPTIONS as error:
        reason = str(error).partition(". ")[0] or "it did not answer in time"
        raise click.ClickException(f"Cannot connect to RabbitMQ at AMQP_URL: {reason}.") from error
    except ValueError as error:
        raise malformed from error
