"""A released schema changes by new migrations only."""

from gieok_runtime.migrate import migrate
from tests.upgrade.loading import loaded
from tests.upgrade.schema import migration_hashes, schema_of


def test_released_migrations_are_unchanged_byte_for_byte(release):
    released, today = release.manifest["migrations"], migration_hashes()
    assert {name: today.get(name) for name in released} == released


async def test_a_migrated_schema_equals_a_fresh_one(servers, deployment, release):
    async with loaded(servers, release) as old:
        applied = await migrate(old.database_url, {})
        assert set(applied) == migration_hashes().keys() - release.manifest["migrations"].keys()
        migrated, fresh = await schema_of(old), await schema_of(deployment)
    assert len(fresh) > 500
    assert sorted(migrated - fresh) == sorted(fresh - migrated) == []
