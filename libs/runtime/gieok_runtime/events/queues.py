"""How many events wait in RabbitMQ."""

import asyncio
from collections.abc import Iterable

import aio_pika

from gieok_contracts.base import Service
from gieok_contracts.events import EVENTS
from gieok_runtime.events.connection import OUTAGES, BrokerUnavailable
from gieok_runtime.events.topology import Topology

ANSWER_SECONDS = 3


class Queues:
    """Asks on a connection of its own: a broker that is short of disk or memory blocks those that publish."""

    def __init__(self, url: str, topology: Topology) -> None:
        self._url, self._topology = url, topology

    async def depths(self, services: Iterable[Service]) -> tuple[dict[Service, dict[str, int]], int]:
        """By service and topic, and then how many wait for another attempt."""
        topology = self._topology
        try:
            async with asyncio.timeout(ANSWER_SECONDS), await aio_pika.connect(self._url) as connection:
                channel = await connection.channel(publisher_confirms=False)

                async def depth(queue: str) -> int:
                    return (await channel.get_queue(queue)).declaration_result.message_count or 0

                inboxes = {
                    service: {
                        topic: await depth(topology.inbox(service, topic).name)
                        for topic, event in EVENTS.items()
                        if service in event.consumers
                    }
                    for service in services
                }
                return inboxes, sum(
                    [await depth(topology.delay(each).name) for each in topology.retry_seconds]
                )
        except OUTAGES as error:
            raise BrokerUnavailable(type(error).__name__) from error
