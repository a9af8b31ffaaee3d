"""Counts the events that wait in RabbitMQ."""

import asyncio
from collections.abc import Iterable

import aio_pika

from gieok_contracts.base import Service
from gieok_contracts.events import EVENTS
from gieok_runtime.events.connection import OUTAGES, BrokerUnavailable
from gieok_runtime.events.topology import Topology

ANSWER_SECONDS = 3


class QueueInspector:
    """Uses its own connection, because a broker short of disk or memory blocks those that publish."""

    def __init__(self, url: str, topology: Topology) -> None:
        self._url, self._topology = url, topology

    async def depths(self, services: Iterable[Service]) -> tuple[dict[Service, dict[str, int]], int]:
        """Return each inbox's depth by service and topic, and the number of events that await a retry."""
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
