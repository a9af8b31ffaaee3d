import pytest

from tests.faults import invariants
from tests.faults.chaos import chaos

HURRIED = {
    "GIEOK_LEASE_SECONDS": "4",
    "GIEOK_REDELIVERY_SECONDS": "4",
    "GIEOK_EMBEDDER": "openai:fake",
    "GIEOK_STORAGE_MEGABYTES": "32",
}


@pytest.fixture(scope="module")
async def run(tmp_path_factory):
    data = tmp_path_factory.mktemp("chaos")
    script = {"seed": 1, "users": 8, "turns": 240, "rounds": 1, "freeze": 5, "long_freeze": 10, "abuse": 400}
    async with chaos(data, **script, env=HURRIED) as run:
        run.complaints = await invariants.once_settled(run, seconds=180)
        yield run


async def test_no_crash_loses_or_doubles_a_message_a_charge_or_a_summary(run):
    assert run.complaints == [], run.stack.logs()
    assert (len(run.killed), len(run.frozen), run.model.faults.total() > 10) == (9, 6, True)


@pytest.mark.parametrize(
    ("check", "damage"),
    [
        (
            invariants.nothing_needed_a_hand,
            "INSERT INTO writer.dead_letters"
            " SELECT id, id, 'summarize', '{}', '{}', NULL, '{}', now(), 'Error' FROM gateway.stories",
        ),
        (
            invariants.the_abuser_paid_and_left_nothing,
            "UPDATE writer.revisions SET user_id = (SELECT user_id FROM writer.erased_users)"
            " WHERE id = (SELECT id FROM writer.revisions LIMIT 1)",
        ),
        (invariants.the_index_is_complete, "DELETE FROM retriever.vectors WHERE number = 1"),
        (
            invariants.each_window_is_summarized_once,
            "INSERT INTO writer.revisions"
            " SELECT (jsonb_populate_record(r, jsonb_build_object('id', uuidv7()))).*"
            " FROM writer.revisions r WHERE kind = 'detail' LIMIT 1",
        ),
        (invariants.the_audit_is_clean, "DELETE FROM gateway.charges"),
        (invariants.each_delivered_reply_is_charged_once, "UPDATE ledger.wallets SET paid = paid + 1"),
        (invariants.no_message_is_lost_or_doubled, "DELETE FROM gateway.messages WHERE number = 1"),
    ],
)
async def test_each_check_notices_the_damage_that_it_is_there_for(run, check, damage):
    await run.stack.deployment.fetch(damage)
    assert await check(run)
