"""Keeping a stack's events from its services, and writing them down as they were sent."""

import asyncio
from contextlib import asynccontextmanager, suppress

import aio_pika
import psutil

from gieok_cli.stack import downloads
from gieok_cli.stack.account import server_options
from gieok_cli.stack.processes import Child
from gieok_contracts.events import EVENTS
from gieok_runtime.events.topology import Topology
from gieok_runtime.settings import ServiceSettings
from tests.support.services import eventually
from tests.support.stack import free_port

TOPOLOGY = Topology("gieok", ServiceSettings.model_fields["retry_seconds"].default)


def topology():
    def exchange(each):
        return {"name": each.name, "type": each.type.value, "durable": each.durable}

    queues = [
        {"name": queue.name, "arguments": queue.arguments, "key": queue.routing_key}
        | {"exchange": bound and exchange(bound)}
        for queue, bound in TOPOLOGY.queues()
    ]
    return {"prefix": TOPOLOGY.prefix, "queues": queues}


class Interceptor:
    """Outranks the services on every queue, and acknowledges nothing, so the events stay where they are."""

    def __init__(self, channel):
        self._channel, self._held = channel, {}

    async def take(self, message):
        self._held.setdefault(message.message_id, message)

    @property
    def topics(self):
        return {message.type for message in self._held.values()}

    @property
    def events(self):
        """Once each, however many queues have them."""
        return [
            {
                "exchange": message.exchange,
                "key": message.routing_key,
                "properties": properties_of(message),
                "body": message.body.decode(),
            }
            for message in self._held.values()
        ]

    async def quiet(self):
        count = None
        while count != len(self._held):
            count = len(self._held)
            await asyncio.sleep(2)

    async def give_up(self, topic):
        """RabbitMQ then sends the event to its service's dead letters."""
        await eventually(lambda: topic in self.topics)
        found = next(key for key, message in self._held.items() if message.type == topic)
        await self._held.pop(found).reject()

    async def publish_unreadable(self):
        message = aio_pika.Message(b"not an event", type="gem-release")
        service = EVENTS["gem-release"].consumers[0]
        await self._channel.default_exchange.publish(message, TOPOLOGY.dead_letters(service).name)


def properties_of(message):
    given = {name: value for name, value in message.properties if value is not None}
    return given | ({"timestamp": given["timestamp"].isoformat()} if "timestamp" in given else {})


@asynccontextmanager
async def intercepted(amqp_url):
    connection = await aio_pika.connect(amqp_url)
    channel = await connection.channel()
    await channel.set_qos(prefetch_count=1000)
    interceptor = Interceptor(channel)
    for topic, event in EVENTS.items():
        for service in event.consumers:
            queue = await channel.get_queue(TOPOLOGY.inbox(service, topic).name)
            await queue.consume(interceptor.take, arguments={"x-priority": 10})
    try:
        yield interceptor
    finally:
        with suppress(aio_pika.AMQPException):
            await connection.close()


async def stop(stack):
    """Its process lives on, so `gieok up` does not start it again."""
    prefix, port = await downloads.program_prefix("servers"), str(free_port())
    env = psutil.Process(stack.pids["rabbitmq"]).environ()
    env |= {"RABBITMQ_CTL_DIST_PORT_MIN": port, "RABBITMQ_CTL_DIST_PORT_MAX": port}
    command = [prefix / "lib/rabbitmq/sbin/rabbitmqctl", "stop_app"]
    await Child("rabbitmqctl", command, env, server_options(stack.folder.rabbitmq)).check()
