"""`gieok dead-letters` lists, replays and discards the events that failed."""

from collections.abc import Callable
from typing import Any
from uuid import UUID

import click

from gieok_cli.client import Client, Refused, stack_options
from gieok_contracts.base import Service
from gieok_contracts.events import EVENTS

PATH = "/v1/admin/dead-letters"


def filters(command: Callable[..., None]) -> Callable[..., None]:
    services = click.Choice([service.value for service in Service])
    command = click.option("--topic", type=click.Choice(list(EVENTS)), help="Only of this topic.")(command)
    return click.option("--service", type=services, help="Only of this service.")(command)


@click.group("dead-letters")
def command() -> None:
    """Manage the events that a service gave up on. These commands need the admin key."""


@command.command("list")
@filters
@stack_options
async def list_letters(client: Client, service: str | None, topic: str | None) -> None:
    """Show them, oldest first. Their payloads are never shown."""
    letters, unreachable = await _fetch(client, service, topic)
    for each in letters:
        note = f"trace {each['trace_id']}" if each["replayable"] else "unreadable"
        click.echo(
            f"{each['id']}  {each['at'][:19]}Z  {each['service']:<16}  {each['topic']:<15}"
            f"  {each['error']}  {note}"
        )
    _fail_if_unreachable(unreachable)
    if not letters:
        click.echo("No dead letters.")


@command.command("replay")
@click.argument("ids", nargs=-1, type=click.UUID)
@click.option("--all", "everything", is_flag=True, help="Every one that can be read, oldest first.")
@filters
@stack_options
async def replay(
    client: Client, ids: tuple[UUID, ...], everything: bool, service: str | None, topic: str | None
) -> None:
    """Have their services handle them now. One that fails again stays."""
    if bool(ids) == everything or (ids and (service or topic)):
        raise click.UsageError("Give either the letters' ids, or --all with any filters.")
    letters, unreachable = await _fetch(client, service, topic) if everything else ([], set())
    chosen = [*ids, *(each["id"] for each in letters if each["replayable"])]
    await _call_for_each(client, chosen, "POST", "/replay", "Replayed")
    _fail_if_unreachable(unreachable)


@command.command("discard")
@click.argument("ids", nargs=-1, required=True, type=click.UUID)
@stack_options
async def discard(client: Client, ids: tuple[UUID, ...]) -> None:
    """Delete them for good."""
    await _call_for_each(client, list(ids), "DELETE", "", "Discarded")


async def _fetch(client: Client, service: str | None, topic: str | None) -> tuple[list[Any], set[str]]:
    letters, unreachable = [], set()
    async for page in client.pages(PATH, token=client.admin_key, **({"service": service} if service else {})):
        letters += [each for each in page["items"] if topic in (None, each["topic"])]
        unreachable |= set(page["unreachable"])
    return letters[::-1], unreachable


async def _call_for_each(client: Client, ids: list[Any], method: str, action: str, verb: str) -> None:
    done = 0
    for letter_id in ids:
        try:
            await client.call(method, f"{PATH}/{letter_id}{action}", token=client.admin_key)
            done += 1
        except Refused as refusal:
            click.echo(f"{letter_id}: {refusal.message}", err=True)
    click.echo(f"{verb} {done:,} of {len(ids):,}.")
    if done < len(ids):
        raise click.exceptions.Exit(1)


def _fail_if_unreachable(unreachable: set[str]) -> None:
    if unreachable:
        raise click.ClickException(f"Left out, for want of an answer: {', '.join(sorted(unreachable))}.")
