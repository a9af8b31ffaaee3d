"""Writes docs/asyncapi.json from the contracts: `python -m tests.runtime.asyncapi`.

It refuses a change that would break a deployment in which two releases run side by side.
"""

import inspect
import json
import sys
from importlib.metadata import version
from pathlib import Path

from faststream.rabbit import RabbitBroker
from faststream.specification import AsyncAPI

from gieok_contracts.events import EVENTS
from gieok_runtime.events.topology import Topology

PUBLISHED = Path(__file__).parents[2] / "docs" / "asyncapi.json"
PROSE = ("title", "description")
ABOUT = (
    "The events between Gieok's services. Each may arrive twice, late or out of order."
    " The names of the exchange and the queues begin with GIEOK_QUEUE_PREFIX, or else the database's name."
)


def document(events=EVENTS):
    """Have FastStream describe a broker that holds every service's inbox. It never connects."""
    broker, topology = RabbitBroker("amqp://rabbitmq/", logger=None), Topology("gieok", ())
    for topic, kind in events.items():
        for service in kind.consumers:
            queue, description = topology.inbox(service, topic), inspect.cleandoc(kind.__doc__ or "")
            broker.subscriber(queue, topology.events, title=queue.name, description=description)(
                _handler_of(kind)
            )
    generator = AsyncAPI(broker, title="Gieok events", version=version("gieok"), description=ABOUT)
    return generator.to_specification().to_jsonable()


def _handler_of(kind):
    async def receive(event: kind):
        """FastStream reads the payload's schema from this signature."""

    return receive


def breaks(old, new):
    """Each release must read what the other sends. So a contract can gain optional fields, and no more."""
    found = [f"{queue} lost its consumer" for queue in old["operations"] if queue not in new["operations"]]
    for queue in old["channels"].keys() & new["channels"].keys():
        channel = old["channels"][queue]
        found += _differences(channel["address"], _payload(old, queue), _payload(new, queue))
    return sorted(set(found))


def _payload(published, queue):
    def inlined(node):
        if isinstance(node, list):
            return list(map(inlined, node))
        if not isinstance(node, dict):
            return node
        if "$ref" in node:
            *_, section, name = node["$ref"].split("/")
            node = published["components"][section][name] | node
        return {key: inlined(value) for key, value in node.items() if key != "$ref"}

    (message,) = published["channels"][queue]["messages"].values()
    return inlined(message)["payload"]


def _differences(place, old, new):
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for pair in zip(old, new, strict=True):
            yield from _differences(place, *pair)
    elif isinstance(old, dict) and isinstance(new, dict):
        for name, field in old.get("properties", {}).items():
            if name in new.get("properties", {}):
                yield from _differences(f"{place}.{name}", field, new["properties"][name])
            else:
                yield f"{place}.{name} is gone"
        for name in set(new.get("required", ())) - set(old.get("required", ())):
            yield f"{place}.{name} has become required"
        for keyword in (old.keys() | new.keys()) - {"properties", "required", *PROSE}:
            yield from _differences(place, old.get(keyword), new.get(keyword))
    elif old != new:
        yield f"{place} changed from {json.dumps(old)} to {json.dumps(new)}"


def published():
    return json.loads(PUBLISHED.read_text(encoding="utf-8"))


if __name__ == "__main__":
    if PUBLISHED.exists() and (broken := breaks(published(), document())):
        sys.exit(
            "\n".join([*broken, f"If every queue will be emptied first, delete {PUBLISHED} and repeat."])
        )
    PUBLISHED.write_text(json.dumps(document(), indent=2) + "\n", encoding="utf-8")
