"""Defines every metric that the services export. Without a collector, recording one does nothing.

Each series also has its service's `service.name` and its replica's `service.instance.id`. The replicas of a
service all report the same gauges, so take their maximum and not their sum.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from opentelemetry.metrics import CallbackOptions, Histogram, Observation, get_meter

QUICK_BUCKETS = (0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2, 4, 8, 15, 30, 60)
SLOW_BUCKETS = (0.25, 0.5, 1, 2, 5, 10, 20, 30, 60, 120, 300, 900, 3600)
STALE_SECONDS = 60

meter = get_meter("gieok")


class Gauge:
    """Holds readings that a background loop sets. One that is not renewed in time is no longer exported."""

    def __init__(self, name: str, unit: str, description: str) -> None:
        self._readings: dict[tuple[str, ...], tuple[float, Observation]] = {}
        meter.create_observable_gauge(name, [self._observe], unit, description)

    def set(self, value: float, **attributes: str) -> None:
        self._readings[tuple(attributes.values())] = time.monotonic(), Observation(value, attributes)

    def _observe(self, _options: CallbackOptions) -> list[Observation]:
        oldest = time.monotonic() - STALE_SECONDS
        return [reading for at, reading in self._readings.copy().values() if at > oldest]


def _seconds(name: str, description: str, buckets: tuple[float, ...] = QUICK_BUCKETS) -> Histogram:
    return meter.create_histogram(name, "s", description, explicit_bucket_boundaries_advisory=buckets)


@contextmanager
def timed(histogram: Histogram) -> Iterator[None]:
    began, outcome = time.monotonic(), "failed"
    try:
        yield
        outcome = "ok"
    finally:
        histogram.record(time.monotonic() - began, {"outcome": outcome})


# chat-gateway
FIRST_TOKEN = _seconds("gieok.reply.first_token", "From the start of a turn to the first text of its reply.")
RECALL = _seconds("gieok.recall.duration", "Asking the retriever, by `outcome`: ok or failed.")
REPLIES = meter.create_counter("gieok.replies", "{reply}", "Turns, by `outcome`: ok or a problem's code.")

REDELIVERIES = meter.create_counter(
    "gieok.redeliveries",
    "{event}",
    "Overdue events handed over without the broker, by `topic` and `outcome`.",
)

# memory-writer
MEMORY_LAG = _seconds("gieok.memory.lag", "From a window's end to its summary, by `bulk`.", SLOW_BUCKETS)
MEMORY_BACKLOG = Gauge(
    "gieok.memory.backlog", "{window}", "Windows to do, by `kind`: live, bulk or provisional."
)

# memory-retriever
INDEX_BACKLOG = Gauge(
    "gieok.index.backlog", "{item}", "Messages and batches of memory that wait for vectors."
)

# chat-gateway and memory-writer
MODEL_TOKENS = meter.create_counter(
    "gieok.model.tokens", "{token}", "By `model` and `direction`: input or output."
)

# every service
REQUESTS = _seconds(
    "http.server.request.duration", "By `http.request.method`, `http.route` and `http.response.status_code`."
)
EVENTS = meter.create_counter(
    "gieok.events", "{event}", "Consumed, by `topic` and `outcome`: ok, retry or dead."
)
OUTBOX_SIZE = Gauge("gieok.outbox.size", "{event}", "Events that have not left for the broker.")
OUTBOX_AGE = Gauge("gieok.outbox.age", "s", "How long the oldest of them has waited.")
UNCONFIRMED_AGE = Gauge(
    "gieok.unconfirmed.age", "s", "The age of the oldest event that its consumer has not confirmed."
)
DEAD_LETTERS = Gauge("gieok.dead_letters", "{event}", "Events that were given up, and wait for an operator.")
QUEUE_DEPTH = Gauge("gieok.queue.depth", "{event}", "Events in the broker for this service, by `topic`.")
BROKER_CONNECTED = Gauge(
    "gieok.broker.connected", "{connection}", "1 while the replica reaches RabbitMQ, else 0."
)
