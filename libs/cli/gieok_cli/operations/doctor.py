"""`gieok doctor` tests every model with real calls."""

import json
from typing import Any

import aiohttp
import click
from rich.console import Console
from rich.text import Text

from gieok_cli.client import Client, Refused, stack_options
from gieok_cli.text import one_line
from gieok_contracts.models import CHECK_SECONDS

TESTS = {
    "reply": "A reply",
    "memory_en": "Memory in English",
    "memory_ko": "Memory in Korean",
    "embedding": "An embedding",
}


@click.command("doctor")
@click.option("--json", "as_json", is_flag=True, help="Print the results as JSON.")
@stack_options
async def command(client: Client, as_json: bool) -> None:
    """Test the models of a running stack, and say what works, how long it took and what to change.

    Each chat model writes one reply, each memory model one window in each language, and the embedder embeds
    one text. The calls are real, and a provider charges for them. It needs the admin key.
    """
    out, results = Console(), []
    for model in (await client.call("GET", "/v1/admin/health", token=client.admin_key))["models"]:
        with Console(stderr=True).status(Text(f"Testing {_title(model)}")):
            results.append(result := await _check(client, model))
        if not as_json:
            _show(out, _title(model), result)
    if as_json:
        click.echo(json.dumps(results, ensure_ascii=False, indent=2))
    if failed := sum("error" in each or not all(item["ok"] for item in each["items"]) for each in results):
        raise click.ClickException(f"Models that failed a test: {failed} of {len(results)}.")


async def _check(client: Client, model: dict[str, Any]) -> dict[str, Any]:
    target = {"purpose": model["purpose"], "id": model["id"]}
    timeout = aiohttp.ClientTimeout(total=CHECK_SECONDS)
    try:
        found: dict[str, Any] = await client.call(
            "POST", "/v1/admin/model-checks", json=target, token=client.admin_key, timeout=timeout
        )
    except Refused as error:
        found = {"error": error.message, "items": []}
    return target | found


def _title(model: dict[str, Any]) -> str:
    spec = f" ({model['status']['model']})" if model["status"] else ""
    return one_line(f"{model['purpose']} model {model['id']}{spec}")


def _show(out: Console, title: str, result: dict[str, Any]) -> None:
    def line(text: str, style: str = "") -> None:
        out.print(Text(text, style), soft_wrap=True)

    line(title[0].upper() + title[1:], "bold")
    if "error" in result:
        line(f"  ✗ {result['error']}", "red")
    elif not result["items"]:
        line("  There is no model to test.", "dim")
    for item in result["items"]:
        mark, style = (
            ("✗", "red") if not item["ok"] else ("!", "yellow") if item["advice"] else ("✓", "green")
        )
        line(f"  {mark} {TESTS[item['test']]}, {item['seconds']:.2f} s: {one_line(item['detail'])}", style)
        if item["advice"]:
            line(f"    {item['advice']}")
