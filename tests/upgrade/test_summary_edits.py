"""A summary that was rewritten by hand under release 0.1.0 no longer depends on its messages."""

from gieok_contracts.blocks import resolve
from gieok_contracts.memory import Revision
from gieok_contracts.numbers import Numbers
from gieok_runtime.ids import new_id
from gieok_runtime.migrate import migrate
from tests.upgrade.loading import loaded
from tests.upgrade.release import RELEASES, Release

NUMBER = 900
DETAIL = "SELECT * FROM gateway.revisions WHERE key ~ '^detail:[0-9]' ORDER BY id LIMIT 1"
ADD_EDIT = f"""
    WITH told AS ({DETAIL}), batch AS (
        INSERT INTO gateway.batches (user_id, story_id, number, first_number, messages, position, at, growth)
        SELECT user_id, story_id, {NUMBER}, {NUMBER}, '{{}}', {NUMBER}, now(), 1 FROM told
    )
    INSERT INTO gateway.revisions SELECT user_id, story_id, {NUMBER}, $1, key, $2, '{{}}', true, $3 FROM told
"""


async def test_it_keeps_its_text_and_its_place_and_is_listed_when_they_go(servers):
    async with loaded(servers, Release(RELEASES[0])) as deployment:
        ((row,), own) = await deployment.fetch(DETAIL), Numbers.of([NUMBER])
        told = Revision.model_validate_json(row["body"])
        mine = {"id": new_id(), "batch": NUMBER, "position": NUMBER, "text": "Mine", "by_hand": True}
        edit = told.model_copy(update=mine | {"sources": told.sources | own})
        await deployment.fetch(
            ADD_EDIT, edit.id, edit.sources.ranges, edit.model_dump_json(exclude_defaults=True)
        )
        await migrate(deployment.database_url, {})
        (stored,) = await deployment.fetch(
            "SELECT sources, body FROM gateway.revisions WHERE id = $1", edit.id
        )
        (claim,) = await deployment.fetch("SELECT origin FROM gateway.claims WHERE number = $1", NUMBER)
    (block,) = resolve([told, Revision.model_validate_json(stored["body"])], own)
    assert (block.text, block.position) == ("Mine", told.position)
    assert (Numbers.read(stored["sources"]), Numbers.read(claim["origin"])) == (own, told.sources)
