"""Names the exchanges and queues of one deployment.

Every service declares all of them, so no event is lost to a consumer that has never started.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from faststream.rabbit import ExchangeType, QueueType, RabbitExchange, RabbitQueue

from gieok_contracts.base import Service
from gieok_contracts.deliveries import PRODUCERS
from gieok_contracts.events import EVENTS


@dataclass(frozen=True)
class Topology:
    prefix: str
    retry_seconds: Sequence[int]

    @property
    def events(self) -> RabbitExchange:
        return RabbitExchange(self.prefix)

    def inbox(self, service: Service, topic: str) -> RabbitQueue:
        return _quorum(f"{self.prefix}.{service.schema}.{topic}", topic, self.dead_letters(service).name)

    def dead_letters(self, service: Service) -> RabbitQueue:
        return RabbitQueue(
            f"{self.prefix}.{service.schema}.dead-letters",
            queue_type=QueueType.QUORUM,
            durable=True,
            arguments={"x-delivery-limit": -1},
        )

    def receipts(self, producer: Service) -> RabbitQueue:
        return RabbitQueue(
            f"{self.prefix}.{producer.schema}.receipts", queue_type=QueueType.QUORUM, durable=True
        )

    @property
    def liveness_queries(self) -> RabbitQueue:
        """The gateway answers the queries in this queue."""
        return RabbitQueue(f"{self.prefix}.gateway.questions", queue_type=QueueType.QUORUM, durable=True)

    def delay(self, seconds: int) -> RabbitExchange:
        """An event published here with an inbox's name as its key returns to that inbox after the delay."""
        return RabbitExchange(f"{self.prefix}.retry.{seconds}s", type=ExchangeType.FANOUT)

    def queues(self) -> Iterator[tuple[RabbitQueue, RabbitExchange | None]]:
        for service in Service:
            yield self.dead_letters(service), None
        for service in PRODUCERS:
            yield self.receipts(service), None
        yield self.liveness_queries, None
        for topic, event in EVENTS.items():
            for service in event.consumers:
                yield self.inbox(service, topic), self.events
        for seconds in self.retry_seconds:
            exchange = self.delay(seconds)
            yield _quorum(exchange.name, "", None, {"x-message-ttl": seconds * 1000}), exchange


def _quorum(
    name: str, key: str, dead_letter_queue: str | None, extra: dict[str, int] | None = None
) -> RabbitQueue:
    arguments: Any = {
        "x-dead-letter-exchange": "",
        **({"x-dead-letter-routing-key": dead_letter_queue} if dead_letter_queue else {}),
        # Without both of these, RabbitMQ may drop what it dead-letters.
        "x-dead-letter-strategy": "at-least-once",
        "x-overflow": "reject-publish",
        **(extra or {}),
    }
    return RabbitQueue(name, queue_type=QueueType.QUORUM, durable=True, routing_key=key, arguments=arguments)
