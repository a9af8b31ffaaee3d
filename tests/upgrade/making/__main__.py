"""Makes a release's fixture. Run it with that release's code:

    python -m tests.upgrade.making tests/upgrade/releases/VERSION

It writes through a real `gieok up`, and dumps the database while events still wait. Then it starts the same
release on a copy, lets it catch up, and records what it answers. A fixture is never made again once it is in.
"""

import asyncio
import json
import logging
import shutil
import tempfile
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from pathlib import Path

import click
import httpx

from tests.support.fake_model import fake_model
from tests.support.stack import running_stack
from tests.upgrade import model
from tests.upgrade.catching_up import catch_up
from tests.upgrade.making import broker, dump, recording, settled, unsettled
from tests.upgrade.making.stage import Stage
from tests.upgrade.schema import migration_hashes


def environment(fake, embedder):
    return fake.env | {
        "GIEOK_MODEL": "openai:fake",
        "GIEOK_EMBEDDER": embedder,
        "GIEOK_MODEL_RETRY_SECONDS": "[]",
        "GIEOK_SUMMARY_RETRY_SECONDS": "[0, 0]",
        "GIEOK_SUMMARY_REDO_SECONDS": "300",
        "GIEOK_HOLD_SECONDS": str(30 * 86_400),
        # It is noon there, so that the daily gems are far from their end.
        "GIEOK_DAILY_TIME_ZONE": f"Etc/GMT{datetime.now(UTC).hour - 12:+}",
    }


@asynccontextmanager
async def staged(stage, data, env):
    async with running_stack(data, env) as stack, httpx.AsyncClient(timeout=60, trust_env=False) as http:
        stage.connect(http, stack)
        yield stack


async def make(target, data, copy, embedder):
    target.mkdir(parents=True)
    made_at = int(datetime.now(UTC).timestamp())
    async with fake_model() as fake:
        stage, env = Stage(fake), environment(fake, embedder)
        async with staged(stage, data, env) as stack:
            await settled.write(stage)
            events = await unsettled.write(stage, stack)
            (target / "database.sql").write_bytes((await dump.of(stack.database_url)).encode())
        shutil.copytree(data, copy)
        async with staged(stage, copy, env):
            await catch_up(stage.admin, stage.chats.values())
            answers = await recording.answers(stage)
            await recording.save_exports(stage, target / "exports")
            manifest = await recording.manifest(stage)
    save(target / "manifest.json", {"made_at": made_at, **manifest, "migrations": migration_hashes()})
    save(target / "broker.json", broker.topology() | {"events": events})
    save(target / "answers.json", answers)


def save(path, document):
    """One line for each item of each part, so that it is small and can still be searched."""

    def lines(part):
        if isinstance(part, dict):
            return "{\n" + ",\n".join(f"{dumps(name)}:{dumps(each)}" for name, each in part.items()) + "\n}"
        return "[\n" + ",\n".join(map(dumps, part)) + "\n]" if isinstance(part, list) else dumps(part)

    parts = ",\n".join(f"{dumps(name)}:{lines(part)}" for name, part in document.items())
    path.write_text(f"{{\n{parts}\n}}\n", encoding="utf-8")


def dumps(value):
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


@click.command(help=__doc__)
@click.argument("target", type=click.Path(path_type=Path))
@click.option("--keep", type=click.Path(path_type=Path), help="Leave the stopped data folder here.")
@click.option("--embedder", default=model.EMBEDDER, help="`local` suits a folder that is kept.")
def main(target, keep, embedder):
    logging.getLogger("aiormq").setLevel(logging.CRITICAL)  # the broker is stopped on purpose
    with tempfile.TemporaryDirectory(prefix="gieok-fixture-") as scratch:
        asyncio.run(make(target, keep or Path(scratch, "data"), Path(scratch, "copy"), embedder))


main()
