"""`gieok export` writes characters and chats to files."""

import re
from collections.abc import Sequence
from itertools import count
from pathlib import Path
from uuid import UUID

import click

from gieok_cli.characters import Character, find_by_name
from gieok_cli.client import Client, stack_options
from gieok_cli.retries import download


@click.command("export")
@click.argument("characters", metavar="[CHARACTER]...", nargs=-1)
@click.option("--conversation", "conversations", type=click.UUID, multiple=True, help="This chat, by id.")
@click.option("--format", "form", type=click.Choice(["png", "json"]), default="png", show_default=True)
@click.option("--chats/--no-chats", default=True, help="Write each character's chats beside its card.")
@click.option(
    "--output",
    "-o",
    type=click.Path(file_okay=False, path_type=Path),
    default=".",
    help="The folder to write to.  [default: this one]",
)
@stack_options
async def command(
    client: Client,
    characters: Sequence[str],
    conversations: Sequence[UUID],
    form: str,
    chats: bool,
    output: Path,
) -> None:
    """Write cards and chats to files: each CHARACTER, by name or id, or else all that you have.

    No file is ever overwritten.
    """
    client.require_token()
    everything = not characters and not conversations
    cards: list[Character] = [await find_by_name(client, each) for each in characters]
    selected = [await client.call("GET", f"/v1/conversations/{each}") for each in conversations]
    if everything:
        cards = await client.items("/v1/characters", mine="true")
    if chats:
        wanted = {card["id"] for card in cards}
        selected += [
            each
            for each in await client.items("/v1/conversations")
            if (everything or each["character_id"] in wanted) and UUID(each["id"]) not in conversations
        ]
    if not cards and not selected:
        raise click.ClickException("You have no characters or chats to export.")
    for chat in selected:
        name = " - ".join(filter(None, (chat["character_name"], chat["title"] or chat["used_at"][:10])))
        _write(output, name, "jsonl", await download(client, f"/v1/conversations/{chat['id']}/export"))
    for card in cards:
        content = await download(client, f"/v1/characters/{card['id']}/export", format=form)
        _write(output, card["name"], form, content)


def _write(folder: Path, name: str, suffix: str, content: bytes) -> None:
    stem = re.sub(r"[^\w()-]+", " ", name)[:60].strip(" -") or "export"
    paths = (folder / f"{stem}{f' ({number})' if number > 1 else ''}.{suffix}" for number in count(1))
    path = next(path for path in paths if not path.exists())
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with path.open("xb") as file:
            file.write(content)
    except OSError as error:
        raise click.FileError(str(path), error.strerror) from error
    click.echo(click.format_filename(path))
