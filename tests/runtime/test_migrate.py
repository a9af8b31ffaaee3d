import asyncio
import re
from contextlib import asynccontextmanager

import asyncpg
import pytest

from gieok_contracts.base import Service
from gieok_runtime.migrate import migrate, scripts
from tests.support.deployment import deployed
from tests.support.services import eventually

INDEX, FILE = "writer.model_calls_unpaid", "0002_calls_index.sql"
WRITE = "DELETE FROM writer.model_calls WHERE NOT paid"
BUILDERS = """
    SELECT pid FROM pg_stat_progress_create_index
    WHERE datname = current_database() AND phase = 'waiting for writers before build'
"""


async def index_state(deployment):
    query = "SELECT indexrelid, indisvalid FROM pg_index WHERE indexrelid = $1::text::regclass"
    [row] = await deployment.fetch(query, INDEX)
    return row


async def forget_file(deployment, name=FILE):
    await deployment.fetch("DELETE FROM writer.migrations WHERE name = $1", name)


@asynccontextmanager
async def build_under_way(deployment):
    """Start a migration, and keep its index build from finishing with a write that is not committed."""
    await forget_file(deployment)
    await deployment.fetch(f"DROP INDEX {INDEX}")
    db = await asyncpg.connect(deployment.database_url)
    try:
        await db.execute(f"BEGIN; {WRITE}")
        migration = asyncio.create_task(migrate(deployment.database_url, {}))
        await eventually(lambda: deployment.fetch(BUILDERS))
        yield migration
    finally:
        await db.close()


async def test_migrations_can_race_from_nothing_and_repeat(servers):
    async with deployed(servers) as deployment:
        await deployment.fetch("DROP SCHEMA gateway, writer, retriever, ledger CASCADE")
        applied = await asyncio.gather(*(migrate(deployment.database_url, {}) for _ in range(3)))
        tokens = await deployment.fetch(" UNION ".join(f"TABLE {s.schema}.service_token" for s in Service))
    assert sorted(map(bool, applied)) == [False, False, True]
    assert len(tokens) == 1


async def test_writes_go_on_and_another_migrator_waits_while_an_index_is_built(deployment):
    async with build_under_way(deployment) as first:
        second = asyncio.create_task(migrate(deployment.database_url, {}))
        await asyncio.wait_for(deployment.fetch(WRITE), 10)
        finished, _ = await asyncio.wait([first, second], timeout=0.5)
        assert not finished
    assert (await first, await second) == ([f"writer/{FILE}"], [])
    assert (await index_state(deployment))["indisvalid"]


async def test_an_interrupted_build_is_done_again_by_the_next_run(deployment):
    async with build_under_way(deployment) as migration:
        await deployment.fetch(f"SELECT pg_terminate_backend(pid) FROM ({BUILDERS}) builders")
        with pytest.raises(asyncpg.PostgresError):
            await migration
    assert not (await index_state(deployment))["indisvalid"]
    assert await migrate(deployment.database_url, {}) == [f"writer/{FILE}"]
    assert (await index_state(deployment))["indisvalid"]


async def test_an_index_that_was_built_but_not_recorded_is_kept(deployment):
    before = await index_state(deployment)
    await forget_file(deployment)
    assert await migrate(deployment.database_url, {}) == [f"writer/{FILE}"]
    assert await index_state(deployment) == before


async def test_a_file_that_fails_half_way_leaves_nothing_behind(servers):
    async with deployed(servers) as deployment:
        await forget_file(deployment, "0002_calls_and_outages.sql")
        await deployment.fetch("ALTER TABLE writer.model_calls DROP id, DROP failed, DROP paid")
        with pytest.raises(asyncpg.DuplicateColumnError, match="outage_at"):
            await migrate(deployment.database_url, {})
        with pytest.raises(asyncpg.UndefinedColumnError):
            await deployment.fetch("SELECT paid FROM writer.model_calls")


@pytest.mark.parametrize("service", Service)
def test_an_index_on_a_table_that_is_in_use_is_built_concurrently(service):
    for script in scripts(service):
        sql = script.read_text(encoding="utf-8")
        locked = re.findall(r"CREATE (?:UNIQUE )?INDEX (?!CONCURRENTLY)(?:\w+\s+)*?ON (\w+)", sql)
        assert set(locked) <= set(re.findall(r"CREATE (?:UNLOGGED )?TABLE (\w+)", sql)), script.name
