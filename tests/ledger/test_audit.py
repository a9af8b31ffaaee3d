import asyncio
import subprocess
import sys

import pytest
from click.testing import CliRunner

from gieok_cli.audit.checks import audit
from gieok_cli.main import main
from gieok_contracts.events import GemSpend, UserErased
from gieok_contracts.gems import NewHold
from gieok_ledger.rules import holds
from gieok_runtime.events import repository
from gieok_runtime.ids import new_id
from tests.ledger.support import record_deliveries

TABLES = ("entries", "wallets", "lots", "holds")
AS_THE_GATEWAY = "INSERT INTO gateway.outbox VALUES ($1, $1, $2, $3, '{}', NULL, '{}')"


@pytest.fixture
async def user(harness):
    """Make the only wallet. Its entries are: grant 10 free, grant 10 paid, hold 4, spend 4, hold 2."""
    others = "gateway.charges, gateway.outbox, ledger.dead_letters"
    await tamper(harness, f"TRUNCATE {', '.join(TABLES)}, {others}")
    user = await harness.wallet(free=10, paid=10)
    await harness.db.execute("INSERT INTO gateway.users VALUES ($1, 'Mina', false, 'UTC')", user)
    hold = await harness.hold(user, 4)
    await record_deliveries(harness.db, [(user, hold.id, 4)])
    await harness.spend(user, hold.id)
    await harness.hold(user, 2)
    return user


async def tamper(harness, change):
    await harness.db.execute(f"""
        ALTER TABLE entries DISABLE TRIGGER append_only;
        {change}; ALTER TABLE entries ENABLE TRIGGER append_only
    """)


def copied(number, **changes):
    """Append a copy of an entry, as a careless script might."""
    values = ", ".join(f"'{name}', {value}" for name, value in {"number": 6, **changes}.items())
    row = f"jsonb_populate_record(e, jsonb_build_object({values}))"
    return f"INSERT INTO entries SELECT ({row}).* FROM entries e WHERE number = {number}"


@pytest.mark.parametrize(
    ("change", "finding"),
    [
        ("UPDATE wallets SET paid = 11", "paid is 11, but the entries make it 10"),
        ("UPDATE wallets SET held = 0", "held is 0, but the entries make it 2"),
        ("DELETE FROM wallets", "the wallet's row is missing"),
        ("UPDATE lots SET remaining = 9 WHERE kind = 'free'", "remaining is 9, but the entries make it 4"),
        ("UPDATE lots SET expires_at = now() WHERE kind = 'paid'", "expires_at is"),
        ("UPDATE lots SET revoked = true WHERE kind = 'paid'", "revoked is True"),
        ("DELETE FROM lots WHERE kind = 'paid'", "is in the entries, but is not stored"),
        (
            "INSERT INTO lots SELECT user_id, user_id, user_id, 'paid', NULL, 5, false FROM wallets",
            "no entry made",
        ),
        ("UPDATE holds SET state = 'released' WHERE state = 'open'", "open is False"),
        ("UPDATE holds SET price = 2 WHERE state = 'open'", "amount is 4, but the entries make it 2"),
        ("UPDATE holds SET by_operator = true; DELETE FROM gateway.charges", "by_operator is True"),
        ("UPDATE entries SET amount = 11 WHERE number = 1", "entry 1 (grant): its lots add up to 10"),
        ("UPDATE entries SET balance_after = 3 WHERE number = 3", "entry 3 (hold): balance_after is 3"),
        ("UPDATE entries SET lots = '[1]' WHERE number = 2", "entry 2 (grant): it is malformed"),
        (
            """UPDATE entries SET lots = jsonb_set(lots, '{0,kind}', '"daily"') WHERE number = 2""",
            "order of spending",
        ),
        ("DELETE FROM entries WHERE number = 2", "entry 2 is missing"),
        ("DELETE FROM entries WHERE number = 5", "last_entry is 5"),
        (copied(1), "its lot was granted before"),
        (copied(4), "its hold was spent before"),
        (copied(4, type="'expire'"), "its lot had not expired"),
        (copied(4, type="'release'"), "not what its hold still reserved"),
        (copied(5, type="'refund'"), "its hold was not spent"),
        ("DELETE FROM gateway.charges", "4 charged for chat_message, but nothing was delivered"),
        ("UPDATE gateway.charges SET amount = 3", "delivered 1x for 3 in all"),
        (
            "INSERT INTO gateway.charges SELECT user_id, user_id, 'summary', 7 FROM wallets",
            "for 7, but not charged",
        ),
    ],
)
async def test_a_planted_row_is_found(harness, user, change, finding):
    assert await harness.differences() == []
    await tamper(harness, change)
    assert any(finding in each and str(user) in each for each in await harness.differences())


async def test_the_command_exits_by_what_it_finds(harness, user):
    async def run(url=harness.deployment.database_url):
        return await asyncio.to_thread(CliRunner().invoke, main, ["audit"], env={"DATABASE_URL": url})

    clean = await run()
    assert clean.exit_code == 0
    assert "20 granted + 0 refunded = 14 available + 2 held + 4 spent + 0 expired + 0 revoked" in clean.output
    await harness.db.execute(
        "UPDATE ledger.wallets SET free = 5; ALTER TABLE ledger.entries DISABLE TRIGGER append_only"
    )
    wrong = await run()
    assert wrong.exit_code == 1
    assert f"wallet {user}: free is 5" in wrong.output
    assert "append-only is off" in wrong.output
    unread = await run(harness.deployment.database_url + "_missing")
    assert (unread.exit_code, "does not exist" in unread.output) == (2, True)


async def test_a_password_that_breaks_the_url_is_not_shown_or_taken_for_a_difference():
    env = {"DATABASE_URL": "postgresql://owner:hunter/2@127.0.0.1/gieok"}
    result = await asyncio.to_thread(CliRunner().invoke, main, ["audit"], env=env)
    assert (result.exit_code, "percent-encode" in result.output, "hunter" in result.output) == (
        2,
        True,
        False,
    )


async def test_a_spend_in_the_outbox_or_the_broker_is_no_difference(harness, user):
    hold = await harness.hold(user, 1)
    event = GemSpend(user_id=user, hold_id=hold.id)
    await record_deliveries(harness.db, [(user, hold.id, 1)])
    await harness.db.execute(AS_THE_GATEWAY, user, event.topic, event.model_dump_json())
    findings = await audit(harness.deployment.database_url, 0)
    assert (findings.differences, findings.in_outbox) == ([], 1)

    await harness.db.execute("DELETE FROM gateway.outbox")
    assert len(await harness.differences()) == 1
    auditing = asyncio.create_task(harness.differences(wait=30))
    await asyncio.sleep(0.3)
    await harness.ledger.spend(event)
    assert await auditing == []


async def test_an_operators_spend_and_an_erased_users_need_no_delivery(harness, user):
    hold = await harness.ledger.hold_for_operator(user, NewHold(reason="chat_message"), None)
    await harness.ledger.apply_to_hold(
        user, hold.id, lambda wallet, id: holds.spend_for_operator(wallet, id, None)
    )
    assert await harness.differences() == []

    event = UserErased(user_id=user)
    await harness.db.execute("DELETE FROM gateway.charges; DELETE FROM gateway.users")
    await harness.db.execute(AS_THE_GATEWAY, user, event.topic, event.model_dump_json())
    assert await harness.differences() == []
    await harness.db.execute("DELETE FROM gateway.outbox")
    assert len(await harness.differences()) == 1
    await harness.ledger.erase(event)
    assert await harness.differences() == []


async def test_a_spend_that_became_a_dead_letter_is_named_without_waiting(harness, user):
    event = GemSpend(user_id=user, hold_id=new_id())
    await record_deliveries(harness.db, [(user, event.hold_id, 1)])
    await repository.add_dead_letter(harness.db, event.topic, event, "NotFound")
    (difference,) = await asyncio.wait_for(harness.differences(wait=3600), 30)
    assert "dead letter" in difference


def test_the_audit_shares_no_code_with_the_ledger():
    code = "import sys, gieok_cli.audit.command; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "gieok_cli.audit.replay" in modules
    assert not [name for name in modules if name.startswith(("gieok_ledger", "gieok_contracts.gems"))]
