"""The model tests share this prompt, schema and these small steps."""

import asyncio
import traceback
from contextlib import asynccontextmanager
from datetime import date
from typing import Literal

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer as Server
from pydantic import BaseModel, Field

from gieok_models.interface import Line, ModelError, Prompt, Restart

SECRET = "내 고양이 이름은 모찌야"
PROMPT = Prompt("You are Hana.", [Line("user", SECRET)], 200)


class Fact(BaseModel):
    title: str = Field(max_length=60)
    kind: Literal["fact", "promise"] = "fact"
    importance: int = Field(5, ge=1, le=10)
    due: date | None = None


class Summary(BaseModel):
    text: str = Field(max_length=200)
    facts: list[Fact] = Field([], max_length=2)
    best: Fact | None = Field(None, description="What matters most.")


class Awkward(BaseModel):
    long: str = Field(max_length=8000)
    month: str = Field(pattern=r"^\d{4}-\d\d$")


async def reply(model, prompt=PROMPT):
    """Return the text that a reader is left with."""
    text = ""
    async for piece in model.stream(prompt):
        if isinstance(piece, Restart):
            text = ""
        elif isinstance(piece, str):
            text += piece
    return text


async def summary(model, prompt=PROMPT):
    return (await model.structured(prompt, Summary))[0]


async def failure(call):
    """Return the error of a call that must fail, and check that its traceback is safe to log."""
    with pytest.raises(ModelError) as caught:
        await call
    assert SECRET not in "".join(traceback.format_exception(caught.value))
    return caught.value


async def pieces(*script):
    """Yield each piece of the script. A number is a pause, in seconds."""
    for step in script:
        if isinstance(step, int | float):
            await asyncio.sleep(step)
        else:
            yield step


def in_turn(*answers):
    remaining = iter(answers)
    return lambda call: next(remaining)


@asynccontextmanager
async def answering(body, content_type="text/event-stream"):
    """Yield the settings of a server that answers every request with exactly these bytes."""

    async def answer(request):
        return web.Response(text=body, content_type=content_type)

    app = web.Application()
    app.router.add_post("/{path:.*}", answer)
    async with Server(app) as server:
        yield dict.fromkeys(["openai_base_url", "gemini_base_url"], str(server.make_url("")))
