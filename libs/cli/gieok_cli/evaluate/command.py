"""`gieok eval` measures recall, or checks what is remembered of a story."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any

import click
from rich.console import Console, RenderableType
from rich.text import Text

from gieok_cli.client import Client, Refused, stack_options
from gieok_cli.evaluate import scores, stories
from gieok_cli.evaluate.checklists import Story, read_file
from gieok_cli.evaluate.files import Chat
from gieok_cli.evaluate.scores import Outcome
from gieok_cli.evaluate.trial import trial_of


@click.command("eval")
@click.argument("files", nargs=-1, required=True, metavar="FILE...", type=click.Path(path_type=Path))
@click.option("--json", "as_json", is_flag=True, help="Print the figures as JSON.")
@click.option("--summary-model", metavar="ID", help="A model on offer, in place of the default one.")
@stack_options
async def command(client: Client, files: tuple[Path, ...], as_json: bool, summary_model: str | None) -> None:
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

    A file with a checklist in place of questions is a story. The stack's summary model writes its memory,
    and the report says what the last prompt holds, lacks or has wrong, and how many tokens that took.

    \b
       "checklist": [{"item": "The cat is Mochi", "holds": [["cat", "Mochi"]], "wrong": [["cat", "Nabi"]]}]
    """
    # A bad file is refused before any is loaded.
    contents = {path: read_file(path) for path in files}
    out, results, told = Console(), {}, {}
    for path, content in contents.items():
        title = f"{path}, {len(content.messages):,} messages"
        with _progress(path) as report:
            if isinstance(content, Story):
                told[str(path)] = result = await stories.run_story(client, content, summary_model, report)
                shown: RenderableType = stories.summary(title, result)
            else:
                results[str(path)] = outcomes = await _measure(client, content, summary_model, report)
                shown = scores.table(title, outcomes)
        if not as_json:
            out.print(shown, "")
    together = [outcome for outcomes in results.values() for outcome in outcomes]
    if as_json:
        by_file = {path: _figures(outcomes) for path, outcomes in results.items()}
        figures = {**_figures(together), "files": by_file} if results else {}
        figures |= {"stories": {path: each.figures() for path, each in told.items()}} if told else {}
        click.echo(json.dumps(figures, indent=2, ensure_ascii=False))
    elif len(results) > 1:
        out.print(scores.table(f"All {len(results)} files", together))


@contextmanager
def _progress(path: Path) -> Iterator[Callable[[int], object]]:
    """Yield a function that shows how much is pending. An error inside gets the file's name."""
    with Console(stderr=True).status(Text(f"{path}: loading")) as status:
        try:
            yield lambda pending: status.update(
                Text(f"{path}: {pending:,} left to index" if pending else f"{path}: asking")
            )
        except Refused as error:
            raise click.ClickException(f"{path}: {error.message}") from error


async def _measure(
    client: Client, chat: Chat, summary_model: str | None, report: Callable[[int], object]
) -> list[Outcome]:
    async with trial_of(client, chat, summary_model) as trial:
        await trial.settle(report)
        report(0)
        return [await trial.measure(question) for question in chat.questions]


def _figures(outcomes: list[Outcome]) -> dict[str, Any]:
    kinds = {kind: asdict(score) for kind, score in scores.by_kind(outcomes).items()}
    return {**asdict(scores.score(outcomes)), "kinds": kinds}
