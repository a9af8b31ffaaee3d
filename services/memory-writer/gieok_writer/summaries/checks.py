"""Tests a model with a short window in each language. Nothing is stored but the calls' usage."""

from datetime import UTC, datetime
from pathlib import Path

from gieok_contracts.events import StoryMessage, Summarize, SummaryStyle, TimelineState
from gieok_contracts.models import Check
from gieok_contracts.numbers import NOTHING
from gieok_models.checks import run_check
from gieok_models.interface import Model, ModelError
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


async def _write(language: str, model: Model, calls: CallLog) -> str:
    written, _ = await ask_for_notes(model, _sample(language), MemoryContext(), calls)
    if is_korean([written.summary]) != (language == "ko"):
        raise ModelError("malformed", "The model wrote its summary in another language than the chat's.")
    if not (entries := len([*written.profile, *written.facts, *written.promises])):
        raise ModelError("malformed", "The model wrote a summary, but found none of the facts in the chat.")
    return f"It wrote a summary and {entries} of the chat's facts and promises, with {model.state.json_mode}."


def _sample(language: str) -> Summarize:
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
