import asyncio
import io
import os
import pty
import signal
import unicodedata
from contextlib import suppress

import click
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.console import Console

from gieok_cli.characters import find
from gieok_cli.chat.screen import Screen
from tests.support.fake_model import Status, fake_model
from tests.support.services import eventually
from tests.support.stack import GIEOK, environment, gieok, running_stack

CHARACTERS = [{"id": "a", "name": "Mina"}, {"id": "b", "name": "Minarae"}, {"id": "c", "name": "서하린"}]


@pytest.fixture(scope="module")
async def model():
    async with fake_model() as fake:
        yield fake


@pytest.fixture
def fake(model):
    model.reset()
    return model


@pytest.fixture(scope="module")
async def stack(model, deployment, tmp_path_factory):
    servers = {"DATABASE_URL": deployment.database_url, "AMQP_URL": deployment.amqp_url}
    env = {**model.env, **servers, "GIEOK_MODEL": "openai:fake", "GIEOK_RATE_LIMIT": "off"}
    async with running_stack(tmp_path_factory.mktemp("chat"), env) as stack:
        yield stack


@pytest.fixture
async def command(stack):
    """Run `gieok chat` with a character of the test's own."""
    async with stack.client() as client:
        made = await client.call("POST", "/v1/characters", json={"name": "Mina", "description": "Kind."})
    return "chat", made["id"], "--data", stack.folder.path


def shown(text):
    output = io.StringIO()
    Screen(Console(file=output, force_terminal=True)).write(text, end="")
    return output.getvalue()


@given(st.text(st.characters(max_codepoint=0xFF) | st.sampled_from("\x1b[]\x9b\x07\r")))
def test_no_text_can_control_the_terminal(text):
    assert {letter for letter in shown(text) if unicodedata.category(letter) == "Cc"} <= {"\n", "\t"}


def test_text_is_not_markup():
    text = "[red]안녕[/red] [/oops] :smile: *waves* 👩‍👩‍👧"
    assert shown(text) == text


@pytest.mark.parametrize(("wanted", "found"), [("mina", "a"), ("RAE", "b"), ("3", "c"), ("하린", "c")])
def test_a_character_is_found_by_name_part_or_number(wanted, found):
    assert find(CHARACTERS, wanted)["id"] == found


def test_a_korean_name_is_found_as_a_macs_file_names_spell_it():
    assert find(CHARACTERS, unicodedata.normalize("NFD", "하린"))["id"] == "c"


def test_an_ambiguous_name_lists_the_choices():
    with pytest.raises(click.ClickException, match=r"More than one .* 1 Mina, 2 Minarae\."):
        find(CHARACTERS, "min")


async def test_a_new_conversation_shows_what_was_recalled_from_the_last(command, fake):
    assert (await gieok(*command, stdin="\ufeff내 고양이 이름은 모찌야\r\n\r\n/wallet\r\n"))[0] == 0
    assert fake.replies[0].lines[-1][1].endswith("내 고양이 이름은 모찌야")

    async def recalled():
        _, output = await gieok(*command, "--new", stdin="우리 고양이가 이름이 뭐였지?\n")
        return [
            line for line in output.splitlines() if "↳" in line and "You: 내 고양이 이름은 모찌야" in line
        ]

    assert await eventually(recalled)


async def test_the_latest_conversation_goes_on_without_what_was_undone_or_regenerated(command, fake):
    replies = iter(["Oops.", "Discarded.", "Chosen.", "Regretted."])
    fake.reply = lambda _: next(replies)
    lines = "Mistake\n/undo\nKept\n/regenerate\nRegret\n/undo\n/memory\n"
    status, output = await gieok(*command, stdin=lines)
    assert status == 0, output
    assert "until the next summary" in output
    _, output = await gieok(*command)
    assert [line for line in output.splitlines() if "›" in line] == ["You › Kept", "Mina › Chosen."]


async def test_piped_input_stops_at_the_first_error(command, fake):
    fake.reply = lambda _: Status(400)
    status, output = await gieok(*command, stdin="One\nTwo\n")
    assert status == 1
    assert output.splitlines()[-1].startswith("Error: ")
    assert "Two" not in output


async def test_ctrl_c_stops_the_reply_and_the_chat_goes_on(command, fake):
    async def endless(_):
        yield "Once upon a time"
        await asyncio.Event().wait()

    fake.reply = endless
    ours, theirs = pty.openpty()
    os.set_blocking(ours, False)
    chat = await asyncio.create_subprocess_exec(
        GIEOK, *command, env=environment({"TERM": "xterm"}), stdin=theirs, stdout=theirs, stderr=theirs
    )
    screen = bytearray()

    def showing(text):
        with suppress(BlockingIOError):
            screen.extend(os.read(ours, 65536))
        return text.encode() in screen

    try:
        await eventually(lambda: showing("You ›"))
        os.write(ours, b"Tell me a story\r")
        await eventually(lambda: showing("Once upon a time"))
        screen.clear()
        chat.send_signal(signal.SIGINT)
        await eventually(lambda: showing("You ›") and not fake.open_calls)
        os.write(ours, b"/quit\r")
        assert await asyncio.wait_for(chat.wait(), 30) == 0
    finally:
        with suppress(ProcessLookupError):
            chat.kill()
        os.close(ours)
        os.close(theirs)
