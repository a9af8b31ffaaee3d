"""`gieok import` brings in cards, lorebooks and chats."""

import asyncio
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from uuid import UUID

import click
from rich.console import Console
from rich.progress import Progress

from gieok_cli.characters import Character, find_by_name
from gieok_cli.client import Client, Refused, stack_options
from gieok_cli.retries import upload
from gieok_cli.text import one_line

CHATS = "/v1/conversations/import"
WRONG_KIND = "wrong_kind"
TITLE_CHARACTERS = 200
POLL_SECONDS = 1


@click.command("import")
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option(
    "--character",
    "-c",
    metavar="NAME",
    help="Whose chats and lorebooks they are, by name or id.  [default: the one card among the files]",
)
@click.option("--timeline", type=click.UUID, help="Add chats to this timeline instead of fresh ones.")
@click.option("--dry-run", is_flag=True, help="Check chats and count their model calls, importing nothing.")
@click.option("--yes", "-y", is_flag=True, help="Do not ask before a chat that takes model calls.")
@click.option("--wait", is_flag=True, help="Show progress until the chats' memory is built.")
@stack_options
async def command(
    client: Client,
    files: Sequence[Path],
    character: str | None,
    timeline: UUID | None,
    dry_run: bool,
    yes: bool,
    wait: bool,
) -> None:
    """Import character cards, lorebooks and chats, which are told apart by their content."""
    client.require_token()
    if dry_run and not character:
        raise click.UsageError("--dry-run is for chats, and needs --character.")
    owner = await find_by_name(client, character) if character else None
    batch = Batch(client, timeline, dry_run, asks=not yes and sys.stdin.isatty())
    rest = files if dry_run else await batch.cards(files)
    owner = owner or (batch.characters[0] if len(batch.characters) == 1 else None)
    for path in rest:
        with batch.reporting_failure(path):
            if owner is None:
                raise Refused({"detail": "It is a chat or a lorebook: say whose with --character."})
            try:
                await batch.chat(path, owner)
            except Refused as refusal:
                if dry_run or refusal.code != WRONG_KIND:
                    raise
                await batch.lorebook(path, owner)
    if wait:
        await _wait_for_memory(client, batch.conversations)
    elif batch.conversations:
        click.echo("Memory is built in the background, and you can chat at once.")
    if batch.failed:
        raise click.ClickException(f"{batch.failed} of {len(files)} files were not imported.")


@dataclass
class Batch:
    client: Client
    timeline: UUID | None
    dry_run: bool
    asks: bool
    characters: list[Character] = field(default_factory=list)
    conversations: dict[str, Path] = field(default_factory=dict)
    failed: int = 0

    @contextmanager
    def reporting_failure(self, path: Path) -> Iterator[None]:
        """Report a file that fails, and go on with the others."""
        try:
            yield
        except (Refused, OSError) as error:
            self.failed += 1
            _report(path, error.message if isinstance(error, Refused) else f"{error.strerror}.", err=True)

    async def cards(self, files: Sequence[Path]) -> list[Path]:
        """Import the cards, and return the files that are lorebooks or chats instead."""
        rest = []
        for path in files:
            with self.reporting_failure(path):
                data = await _read(path)
                try:
                    made = await upload(self.client, "POST", "/v1/characters/import", data)
                except Refused as refusal:
                    if refusal.code != WRONG_KIND:
                        raise
                    rest.append(path)
                else:
                    self.characters.append(made)
                    _report(path, f"character {made['name']} ({made['id']})", made["warnings"])
        return rest

    async def lorebook(self, path: Path, owner: Character) -> None:
        data = await _read(path)
        made = await upload(self.client, "PUT", f"/v1/characters/{owner['id']}/lorebook", data)
        _report(path, f"lorebook of {owner['name']}, now with {made['entries']:,} entries", made["warnings"])

    async def chat(self, path: Path, owner: Character) -> None:
        data = await _read(path)
        params = {
            "character_id": owner["id"],
            **({"timeline_id": str(self.timeline)} if self.timeline else {}),
        }
        plan = await upload(self.client, "POST", CHATS, data, **params, dry_run="true")
        calls = f"about {plan['model_calls']:,} model calls to build its memory"
        _report(path, f"chat with {owner['name']}, {plan['messages']:,} messages, {calls}", plan["warnings"])
        if self.dry_run or (self.asks and plan["model_calls"] and not click.confirm("Import it?", True)):
            return
        title = plan["title"] or click.format_filename(path.stem)[:TITLE_CHARACTERS]
        made = await upload(self.client, "POST", CHATS, data, **params, title=title)
        self.conversations[made["id"]] = path
        _report(path, f"conversation {made['id']}")


async def _read(path: Path) -> bytes:
    return await asyncio.to_thread(path.read_bytes)


def _report(path: Path, text: str, warnings: Sequence[str] = (), *, err: bool = False) -> None:
    click.echo(one_line(f"{click.format_filename(path)}: {text}"), err=err)
    for warning in warnings:
        click.echo(f"  warning: {one_line(warning)}", err=True)


async def _wait_for_memory(client: Client, conversations: Mapping[str, Path]) -> None:
    for conversation_id, path in conversations.items():
        with Progress(console=Console(stderr=True), transient=True) as progress:
            task, most = progress.add_task("Building memory", total=None), 0
            memory = f"/v1/conversations/{conversation_id}/memory"
            while pending := (await client.call("GET", memory, params={"kind": "arc"}))["pending"]:
                most = max(most, pending)
                progress.update(task, total=most, completed=most - pending)
                await asyncio.sleep(POLL_SECONDS)
        _report(path, "its memory is built")
