"""Each download runs in its own process, so that it can be stopped at once and frees its memory."""

import json
import os
import sys
from contextlib import redirect_stdout
from pathlib import Path

import click

from gieok_cli.stack import programs
from gieok_cli.stack.processes import Child
lazy from gieok_models.local import ModelUnavailable, fetch_model
lazy from gieok_retriever.encoder import prepare
lazy from gieok_runtime.starting import CannotStart


async def program_prefix(name: str) -> Path:
    wanted = programs.PROGRAMS[name]
    return wanted.prefix if wanted.installed else Path(await _in_subprocess("programs", name))


async def model_file(spec_id: str) -> Path:
    return Path(await _in_subprocess("model", spec_id))


async def encoder() -> None:
    await _in_subprocess("encoder", "")


async def _in_subprocess(job: str, argument: str) -> str:
    child = Child(job, [sys.executable, "-P", "-m", __name__, job, argument], os.environ)
    status, output = await child.run(stderr=None)
    if not output:
        raise click.ClickException(f"The download of the {job} broke off with status {status}: try again.")
    outcome = json.loads(output.splitlines()[-1])
    if "error" in outcome:
        raise click.ClickException(outcome["error"])
    return str(outcome["result"])


def _fetch_model(spec_id: str) -> Path:
    try:
        return fetch_model(spec_id or None)
    except ModelUnavailable as error:
        raise click.ClickException(str(error)) from error


def _prepare_encoder(_: str) -> None:
    try:
        prepare()
    except CannotStart as error:
        raise click.ClickException(str(error)) from error


def _work(job: str, argument: str) -> dict[str, str]:
    work = {"programs": programs.install, "model": _fetch_model, "encoder": _prepare_encoder}[job]
    try:
        with redirect_stdout(sys.stderr):
            return {"result": str(work(argument))}
    except click.ClickException as error:
        return {"error": error.message}


if __name__ == "__main__":
    print(json.dumps(_work(*sys.argv[1:])))
