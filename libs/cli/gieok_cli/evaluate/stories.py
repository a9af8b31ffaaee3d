"""This module has a story summarized, and reports what the character is left knowing."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from rich.console import Group
from rich.table import Table
from rich.text import Text

from gieok_cli.client import Client
from gieok_cli.evaluate.checklists import Finding, Story, check
from gieok_cli.evaluate.trial import trial_of

MESSAGES_PER_CALL = 100
"""More at once would count as an import, which has larger windows than a live chat."""
COLORS = {"holds": "green", "lacks": "yellow", "wrong": "red"}


@dataclass(frozen=True)
class StoryResult:
    findings: Sequence[Finding]
    memory: str
    memory_tokens: int
    models: Sequence[str]
    calls: int
    failed_calls: int
    input_tokens: int
    output_tokens: int
    quoted_windows: int
    """The model gave no summary of this many windows, so quotations stand in."""

    @property
    def counts(self) -> dict[str, int]:
        found = Counter[str](each.verdict for each in self.findings)
        return {verdict: found[verdict] for verdict in COLORS}

    def figures(self) -> dict[str, Any]:
        return {"items": len(self.findings), **self.counts, **asdict(self)}


async def run_story(
    client: Client, story: Story, summary_model: str | None, report: Callable[[int], object]
) -> StoryResult:
    async with trial_of(client, story, summary_model, MESSAGES_PER_CALL) as trial:
        quoted_windows = (await trial.settle(report))["provisional"]
        memory, tokens = await trial.standing_memory()
        days = await trial.summary_usage()
    totals = (
        sum(day[name] for day in days) for name in ("calls", "failed_calls", "input_tokens", "output_tokens")
    )
    calls, failed_calls, input_tokens, output_tokens = totals
    findings, models = (
        [check(item, memory) for item in story.checklist],
        sorted({day["model"] for day in days}),
    )
    return StoryResult(
        findings, memory, tokens, models, calls, failed_calls, input_tokens, output_tokens, quoted_windows
    )


def summary(title: str, result: StoryResult) -> Group:
    rows = Table(title=Text(title), title_justify="left", box=None, show_header=False)
    for each in result.findings:
        evidence = (f"\n  {line}" for line in each.lines if each.verdict == "wrong")
        rows.add_row(Text(each.verdict, COLORS[each.verdict]), Text.assemble(each.item, *evidence))
    lines = [
        "The prompt holds {holds} of {0}, lacks {lacks} and has {wrong} wrong,".format(
            len(result.findings), **result.counts
        )
        + f" in {result.memory_tokens:,} tokens.",
        f"{', '.join(result.models) or 'No model'}: {result.calls:,} calls ({result.failed_calls:,} failed),"
        f" {result.input_tokens:,} tokens in, {result.output_tokens:,} out.",
    ]
    if result.quoted_windows:
        lines.append(f"Quotations stand in for {result.quoted_windows:,} windows that the model failed on.")
    return Group(rows, Text("\n".join(lines)))
