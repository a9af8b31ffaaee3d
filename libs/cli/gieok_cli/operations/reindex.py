"""`gieok reindex` rebuilds the search index."""

import click
from rich.console import Console

from gieok_cli.client import Client, Refused, Unreachable, stack_options


@click.command("reindex")
@click.option("--resume", "cursor", metavar="CURSOR", help="Go on from where an earlier run failed.")
@stack_options
async def command(client: Client, cursor: str | None) -> None:
    """Rebuild what the search index lacks from the gateway's messages and memories.

    Chat goes on meanwhile, and no summary is written again. It needs the admin key.
    """
    messages = batches = failed = 0
    with Console(stderr=True).status("Reindexing") as status:
        while True:
            try:
                sent = await client.call(
                    "POST", "/v1/admin/reindex", json={"cursor": cursor}, token=client.admin_key
                )
            except (Refused, Unreachable) as error:
                hint = f" To go on, add --resume {cursor}" if cursor else ""
                raise click.ClickException(error.message + hint) from error
            messages, batches, cursor = messages + sent["messages"], batches + sent["batches"], sent["next"]
            failed += sent["failed"]
            status.update(so_far := f"Sent {messages:,} messages and {batches:,} batches of memory.")
            if cursor is None:
                break
    click.echo(f"{so_far} Keywords find them now, and their vectors follow in the background.")
    if failed:
        raise click.ClickException(f"Events that failed: {failed:,}. See `gieok dead-letters list`.")
