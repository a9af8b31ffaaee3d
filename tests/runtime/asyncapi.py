"""Writes docs/asyncapi.json from the contracts: `python -m tests.runtime.asyncapi`.

It refuses a change that would break a deployment in which two releases run side by side.
"""

import inspect
import json
import sys
from importlib.metadata import version
from pathlib import Path

from pydantic.json_schema import models_json_schema

from gieok_contracts.base import Service
from gieok_contracts.events import EVENTS
from gieok_runtime.events.topology import Topology

PUBLISHED = Path(__file__).parents[2] / "docs" / "asyncapi.json"
SCHEMAS = "#/components/schemas/"
PROSE = ("title", "description")
ABOUT = (
    "The events between Gieok's services. Each may arrive twice, late or out of order."
    " The names of the exchange and the queues begin with GIEOK_QUEUE_PREFIX, or else the database's name."
)


def document(events=EVENTS):
    topology = Topology("gieok", ())
    refs, schemas = models_json_schema(
        [(event, "validation") for event in events.values()], ref_template=SCHEMAS + "{model}"
    )
    exchange = {"name": topology.events.name, "type": topology.events.type.value, "durable": True}
    return {
        "asyncapi": "3.0.0",
        "info": {"title": "Gieok events", "version": version("gieok"), "description": ABOUT},
        "defaultContentType": "application/json",
        "channels": {
            topic: {
                "address": topic,
                "description": inspect.cleandoc(event.__doc__ or ""),
                "messages": {topic: {"payload": refs[event, "validation"]}},
                "bindings": {"amqp": {"is": "routingKey", "exchange": exchange}},
            }
            for topic, event in events.items()
        },
        "operations": {
            topology.inbox(service, topic).name: {
                "action": "receive",
                "summary": f"{service} consumes {topic} from the quorum queue of this name.",
                "channel": {"$ref": f"#/channels/{topic}"},
            }
            for service in Service
            for topic, event in events.items()
            if service in event.consumers
        },
        "components": {"schemas": schemas["$defs"]},
    }


def breaks(old, new):
    """Each release must read what the other sends. So a contract can gain optional fields, and no more."""
    found = [f"{queue} lost its consumer" for queue in old["operations"] if queue not in new["operations"]]
    for topic in old["channels"].keys() & new["channels"].keys():
        found += _differences(topic, _payload(old, topic), _payload(new, topic))
    return sorted(found)


def _payload(published, topic):
    def inlined(node):
        if isinstance(node, list):
            return list(map(inlined, node))
        if not isinstance(node, dict):
            return node
        target = published["components"]["schemas"].get(node.get("$ref", "").removeprefix(SCHEMAS), {})
        return {key: inlined(value) for key, value in (target | node).items() if key != "$ref"}

    return inlined(published["channels"][topic]["messages"][topic]["payload"])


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
