"""`gieok chat` talks to a character in the terminal."""

import re
from collections.abc import Sequence

import click
from rich.console import Console

from gieok_cli.characters import Character, find
from gieok_cli.chat.keyboard import Keyboard
from gieok_cli.chat.screen import Screen
from gieok_cli.chat.session import Session
from gieok_cli.client import Client, stack_options
from gieok_cli.text import one_line

ACTIONS = {
    f"/{action.__name__}": action
    for action in (
        Session.new,
        Session.regenerate,
        Session.undo,
        Session.recalled,
        Session.memory,
        Session.wallet,
    )
}
HELP = {
    **{name: action.__doc__ for name, action in ACTIONS.items()},
    "/help": "Show this.",
    "/quit": "Leave.",
}
SLASH_COMMAND = re.compile(r"/[a-zA-Z]+")


@click.command("chat")
@click.argument("character", required=False)
@click.option("--new", is_flag=True, help="Start a new conversation instead of continuing the latest.")
@stack_options
async def command(client: Client, character: str | None, new: bool) -> None:
    """Talk to CHARACTER, given by name, id or number. Piped input is one message a line."""
    client.require_token()
    screen, keyboard = Screen(Console(highlight=False)), Keyboard(list(HELP))
    characters = await client.items("/v1/characters")
    if not characters:
        raise click.ClickException(f"There is no character yet: make one at {client.url}.")
    chosen = find(characters, character) if character else await _pick(characters, screen, keyboard)
    if chosen:
        screen.note(f"{one_line(chosen['name'])} is an AI character. /help lists the commands.\n")
        session = Session(client, screen, chosen)
        await (session.new() if new else session.resume())
        await _converse(session, screen, keyboard)


async def _pick(characters: Sequence[Character], screen: Screen, keyboard: Keyboard) -> Character | None:
    if len(characters) == 1 or not keyboard.interactive:
        return characters[0]
    for number, each in enumerate(characters, 1):
        screen.write(f"{number:>2}  {one_line(each['name'])}  ", "bold", end="")
        screen.note(one_line(each.get("tagline") or ""))
    while (answer := await keyboard.read("Talk to [1]")) is not None:
        try:
            return find(characters, answer.strip() or "1")
        except click.ClickException as error:
            screen.problem(error.message)
    return None


async def _converse(session: Session, screen: Screen, keyboard: Keyboard) -> None:
    unsent = ""
    while (line := await keyboard.read("You", unsent)) is not None and (line := line.strip()) != "/quit":
        unsent = ""
        try:
            if line in ACTIONS:
                await ACTIONS[line](session)
            elif line == "/help":
                screen.note("\n".join(f"{name:<13}{summary}" for name, summary in HELP.items()))
                screen.note("Ctrl-C stops a reply, and Alt-Enter breaks a line.")
            elif SLASH_COMMAND.fullmatch(line):
                raise click.ClickException(f"There is no command {line}: /help lists them.")
            elif line:
                if not keyboard.interactive:
                    screen.speaker("You", is_user=True)
                    screen.write(line)
                unsent = line
                await session.say(line)
                unsent = ""
        except click.ClickException as error:
            if not keyboard.interactive:  # The next piped lines depend on this one, so stop.
                raise
            screen.problem(error.message)
