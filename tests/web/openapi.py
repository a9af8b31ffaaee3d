"""Prints the gateway's OpenAPI document, from which the page's types are made."""

import asyncio
import json

from gieok_gateway.app import create_app
from gieok_gateway.http.reference.routes import document_of
from gieok_gateway.settings import Settings


async def main():
    """Building the app takes an event loop. It is never started, so it connects to nothing."""
    settings = Settings(database_url="postgresql://", amqp_url="amqp://", model="none", admin_key="unused")
    print(json.dumps(document_of(create_app(settings))))


if __name__ == "__main__":
    asyncio.run(main())
