"""This module chooses a stack's model, and starts llama-server for a local one."""

import os
import secrets
from collections.abc import Mapping

import click

from gieok_cli.client import Client
from gieok_cli.stack import downloads
from gieok_cli.stack.ports import LOOPBACK, Ports
from gieok_cli.stack.processes import Child, Supervisor
from gieok_models.specs import Spec, parse_spec
lazy from gieok_models.local import KEY_VARIABLE, SLOT_TOKENS, server_command


def choose(asked: str | None, environment: Mapping[str, str]) -> Spec:
    return parse_spec(asked or ("gemini" if environment.get("GEMINI_API_KEY") else "local"))


async def provide(spec: Spec, ports: Ports, supervisor: Supervisor) -> dict[str, str]:
    """Start the model if it is local, and return the settings that lead the services to it."""
    if spec.provider != "local" or os.environ.get("GIEOK_LOCAL_MODEL_URL"):
        return {"GIEOK_MODEL": str(spec)}

    try:
        # The model comes first, since llama.cpp would be a wasted download without it.
        model = await downloads.model_file(spec.id or "")
        prefix = await downloads.program_prefix("llama")
    except click.ClickException as error:
        click.secho(f"{error.message}\nGoing on with --model none.", fg="yellow", err=True)
        return {"GIEOK_MODEL": "none"}
    port, key = ports.reserve(), secrets.token_hex(24)
    command = server_command(prefix / "bin/llama-server", model, port)
    supervisor.start(Child("llama-server", command, {**os.environ, KEY_VARIABLE: key}))
    async with Client(f"http://{LOOPBACK}:{port}") as server:
        await supervisor.until(lambda: server.responds_ok("/health"), "The local model", seconds=600)
    return {
        "GIEOK_MODEL": str(spec),
        "GIEOK_LOCAL_MODEL_URL": f"{server.url}/v1",
        "GIEOK_LOCAL_MODEL_KEY": key,
        "GIEOK_CONTEXT_TOKENS": os.environ.get("GIEOK_CONTEXT_TOKENS") or str(SLOT_TOKENS),
    }
