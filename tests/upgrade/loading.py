"""Putting a release's database and queues back as it left them, under another name."""

import secrets
from contextlib import asynccontextmanager
from datetime import datetime

import aio_pika
import asyncpg
from yarl import URL

from gieok_contracts.base import Service
from gieok_runtime.database import role_name
from gieok_runtime.settings import database_name
from tests.support.deployment import Deployment

# What `gieok migrate` had granted. The dump names no roles, since they are named after the database.
GRANTS = """
    CREATE ROLE {role};
    GRANT {role} TO CURRENT_USER;
    GRANT USAGE ON SCHEMA {schema} TO {role};
    GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA {schema} TO {role};
    REVOKE INSERT, UPDATE, DELETE ON {schema}.migrations FROM {role};
    ALTER DEFAULT PRIVILEGES IN SCHEMA {schema} GRANT SELECT, INSERT, UPDATE, DELETE ON TABLES TO {role};
"""


@asynccontextmanager
async def loaded(servers, release):
    """Not migrated yet."""
    name = f"test_{secrets.token_hex(5)}"
    await servers.fetch(f"CREATE DATABASE {name}")
    deployment = Deployment(str(URL(servers.database_url).with_path(name)), servers.amqp_url)
    try:
        db = await asyncpg.connect(deployment.database_url)
        try:
            await db.execute(release.text("database.sql"))
            for service in Service:
                await db.execute(GRANTS.format(role=role_name(name, service), schema=service.schema))
        finally:
            await db.close()
        yield deployment
    finally:
        await servers.fetch(f"DROP DATABASE {name} WITH (FORCE)")


def renamed(value, release, deployment):
    old, new = release.broker["prefix"], database_name(deployment.database_url)
    return new + value.removeprefix(old) if str(value).partition(".")[0] == old else value


async def fill_queues(deployment, release):
    """They are declared as the release declared them, which today's services have to live with."""

    def own(value):
        return renamed(value, release, deployment)

    async with await aio_pika.connect(deployment.amqp_url) as connection:
        channel = await connection.channel(on_return_raises=True)
        for each in release.broker["queues"]:
            arguments = {name: own(value) for name, value in each["arguments"].items()}
            queue = await channel.declare_queue(own(each["name"]), durable=True, arguments=arguments)
            if bound := each["exchange"]:
                exchange = await channel.declare_exchange(**bound | {"name": own(bound["name"])})
                await queue.bind(exchange, each["key"])
        for event in release.broker["events"]:
            exchange = await channel.get_exchange(own(event["exchange"]), ensure=False)
            await exchange.publish(message_of(event), event["key"])


def message_of(event):
    properties = dict(event["properties"])
    del properties["cluster_id"]  # the client fills it in
    properties["type"] = properties.pop("message_type")
    properties["timestamp"] = datetime.fromisoformat(properties["timestamp"])
    return aio_pika.Message(event["body"].encode(), **properties)


async def left_in_queues(deployment, release):
    """Counts in the release's own queues, whether or not today's services still use them."""
    async with await aio_pika.connect(deployment.amqp_url) as connection:
        channel = await connection.channel()
        names = [renamed(each["name"], release, deployment) for each in release.broker["queues"]]
        counts = {name: (await channel.get_queue(name)).declaration_result.message_count for name in names}
    return {name: count for name, count in counts.items() if count}
