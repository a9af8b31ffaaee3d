"""`gieok eval` prints recall, what reaches the prompt, and latency for each file."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

import click
from rich.console import Console
from rich.text import Text

from gieok_cli.client import Client, Refused, stack_options
from gieok_cli.evaluate import scores
from gieok_cli.evaluate.files import Chat, read_chat
from gieok_cli.evaluate.scores import Outcome
from gieok_cli.evaluate.trial import trial_of


@click.command("eval")
@click.argument("files", nargs=-1, required=True, metavar="FILE...", type=click.Path(path_type=Path))
@click.option("--json", "as_json", is_flag=True, help="Print the figures as JSON.")
@stack_options
async def command(client: Client, files: tuple[Path, ...], as_json: bool) -> None:
    """Load conversations into a running stack, ask their questions, and print recall and latency.

    "In the prompt" is the share of the evidence that a turn would give the model. "Quoted" counts the old
    messages that it would recall, and "tokens" is the size of all that it would recall.

    Each FILE gets an account of its own, which is erased afterwards, so this needs the admin key.
    The stack summarizes what is loaded: start it with `--model none` to spend no model calls.

    \b
    A file is JSON, and `evidence` counts messages from 0:
      {"user": "Sam", "character": "Rin",
       "messages": [{"role": "user", "text": "My cat is Mochi."}],
       "questions": [{"query": "What is my cat called?", "evidence": [0]}]}
    """
    chats = {path: read_chat(path) for path in files}  # A bad file is refused before any is loaded.
    out, results = Console(), {}
    for path, chat in chats.items():
        results[str(path)] = outcomes = await _measure(client, path, chat)
        if not as_json:
            out.print(scores.table(f"{path}, {len(chat.messages):,} messages", outcomes), "")
    together = [outcome for outcomes in results.values() for outcome in outcomes]
    if as_json:
        by_file = {path: _figures(outcomes) for path, outcomes in results.items()}
        click.echo(json.dumps({**_figures(together), "files": by_file}, indent=2, ensure_ascii=False))
    elif len(results) > 1:
        out.print(scores.table(f"All {len(results)} files", together))


async def _measure(client: Client, path: Path, chat: Chat) -> list[Outcome]:
    with Console(stderr=True).status(Text(f"{path}: loading")) as status:
        try:
            async with trial_of(client, chat) as trial:
                await trial.settle(lambda pending: status.update(Text(f"{path}: {pending:,} left to index")))
                status.update(Text(f"{path}: asking"))
                return [await trial.measure(question) for question in chat.questions]
        except Refused as error:
            raise click.ClickException(f"{path}: {error.message}") from error


def _figures(outcomes: list[Outcome]) -> dict[str, Any]:
    kinds = {kind: asdict(score) for kind, score in scores.by_kind(outcomes).items()}
    return {**asdict(scores.score(outcomes)), "kinds": kinds}
