"""These functions find a character by its name, id or number in the list."""

import unicodedata
from collections.abc import Mapping, Sequence
from typing import Any

import click

from gieok_cli.client import Client
from gieok_cli.text import one_line

Character = Mapping[str, Any]


async def find_by_name(client: Client, wanted: str) -> Character:
    return find(await client.items("/v1/characters"), wanted)


def find(characters: Sequence[Character], wanted: str) -> Character:
    wanted = unicodedata.normalize("NFC", wanted).strip().casefold()
    exact = [
        each
        for number, each in enumerate(characters, 1)
        if wanted in (str(number), each["id"], each["name"].casefold())
    ]
    found = exact or [each for each in characters if wanted in each["name"].casefold()]
    if len(found) == 1:
        return found[0]
    choices = ", ".join(
        f"{characters.index(each) + 1} {one_line(each['name'])}" for each in found or characters
    )
    raise click.ClickException(
        f"{'More than one' if found else 'No'} character is {wanted!r}: try {choices}."
    )
