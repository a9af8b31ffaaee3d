"""Tests a model with a short window in each language. Nothing is stored but the calls' usage."""

from datetime import UTC, datetime
from pathlib import Path

from gieok_contracts.events import StoryMessage, Summarize, SummaryStyle, TimelineState
from gieok_contracts.models import Check
from gieok_contracts.numbers import NOTHING
from gieok_models.checks import Finding, run_check
from gieok_models.interface import Model
from gieok_runtime.ids import NOBODY
from gieok_runtime.model_calls import CallLog
from gieok_writer.revisions.context import MemoryContext
from gieok_writer.summaries.asking import ask_for_notes
from gieok_writer.summaries.sizes import is_korean

NAMES = {"en": ("Mina", "Rowan"), "ko": ("민아", "로운")}


async def check_memory(model: Model, calls: CallLog) -> list[Check]:
    return [
        await run_check("memory_en", _write("en", model, calls), model),
        await run_check("memory_ko", _write("ko", model, calls), model),
    ]


async def _write(language: str, model: Model, calls: CallLog) -> Finding:
    written, _ = await ask_for_notes(model, sample_window(language), MemoryContext(), calls)
    entries = len([*written.profile, *written.facts, *written.promises])
    detail = f"Asked by {model.state.json_mode}, it wrote a summary. Facts and promises found: {entries}."
    if is_korean([written.summary]) != (language == "ko"):
        return Finding(f"{detail} The summary is not in the chat's language.", "bad_answer")
    return Finding(detail, None if entries else "bad_answer")


def sample_window(language: str) -> Summarize:
    lines = (Path(__file__).parent / "samples" / f"{language}.txt").read_text(encoding="utf-8").splitlines()
    now, (user, character) = datetime.now(UTC), NAMES[language]
    return Summarize(
        user_id=NOBODY,
        story_id=NOBODY,
        timeline=TimelineState(id=NOBODY, live=NOTHING, version=0),
        window=0,
        first_window=0,
        after=None,
        messages=[
            StoryMessage(number=at, position=at, role="user" if at % 2 else "assistant", text=text, at=now)
            for at, text in enumerate(lines, 1)
        ],
        style=SummaryStyle(
            user_name=user, character_name=character, time_zone="UTC", characters_per_turn=35, guideline=""
        ),
        bulk=False,
    )
