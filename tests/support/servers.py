"""The PostgreSQL and RabbitMQ that a test run shares."""

import os
import shutil
import subprocess
import tempfile
from contextlib import asynccontextmanager
from pathlib import Path

from gieok_cli.folder import Folder
from gieok_cli.stack import downloads
from gieok_cli.stack.ports import Ports
from gieok_cli.stack.postgres import Postgres
from gieok_cli.stack.processes import Supervisor
from gieok_cli.stack.rabbitmq import RabbitMQ
from tests.support.deployment import Deployment


def shared_servers():
    if "GIEOK_TEST_DATABASE_URL" in os.environ or "GIEOK_TEST_AMQP_URL" in os.environ:
        return given()
    return in_containers() if docker_answers() else embedded()


def docker_answers():
    return shutil.which("docker") and subprocess.run(["docker", "info"], capture_output=True).returncode == 0


@asynccontextmanager
async def given():
    yield Deployment(os.environ["GIEOK_TEST_DATABASE_URL"], os.environ["GIEOK_TEST_AMQP_URL"])


@asynccontextmanager
async def in_containers():
    from testcontainers.postgres import PostgresContainer
    from testcontainers.rabbitmq import RabbitMqContainer

    postgres = PostgresContainer("pgvector/pgvector:pg18", driver=None)
    postgres.with_env("POSTGRES_INITDB_ARGS", "--locale=C.UTF-8").with_command("-c max_connections=400")
    with postgres, RabbitMqContainer("rabbitmq:4.2") as rabbitmq:
        address = f"{rabbitmq.get_container_host_ip()}:{rabbitmq.get_exposed_port(rabbitmq.port)}"
        yield Deployment(
            postgres.get_connection_url(), f"amqp://{rabbitmq.username}:{rabbitmq.password}@{address}/"
        )


@asynccontextmanager
async def embedded():
    prefix = await downloads.program_prefix("servers")
    with tempfile.TemporaryDirectory(prefix="gieok-tests-") as path, Ports() as ports:
        folder = Folder(Path(path))
        postgres, rabbitmq = Postgres(prefix, folder, ports), RabbitMQ(prefix, folder, ports)
        async with Supervisor(folder) as supervisor:
            supervisor.start(*rabbitmq.prepare())
            supervisor.start(await postgres.prepare())
            await supervisor.until(postgres.ready, "PostgreSQL")
            await supervisor.until(rabbitmq.ready, "RabbitMQ")
            yield Deployment(postgres.url, rabbitmq.url)
