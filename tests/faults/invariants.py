"""What must hold after a chaos run. Each check gives its complaints."""

import asyncio
import re
from collections import Counter
from contextlib import suppress

from tests.faults.talker import GEMS, SECRET
from tests.support.stack import gieok

EXPECTED = re.compile(r"ok|connection lost|409 (reply_in_progress|story_changed)|50[234] \w+")
WINDOWS = """
    SELECT user_id, story_id, number, edition, messages, ARRAY(
        SELECT substring(text FROM '#\\d+') FROM gateway.messages m
        WHERE m.user_id = w.user_id AND m.story_id = w.story_id AND m.number <@ w.messages ORDER BY position
    ) AS markers
    FROM gateway.batches w
"""


async def _rows(run, complaint, query):
    return [f"{complaint}: {tuple(row)}" for row in await run.stack.deployment.fetch(query)]


def _unequal(ours, theirs):
    return f"({ours} EXCEPT ALL {theirs}) UNION ALL ({theirs} EXCEPT ALL {ours})"


async def no_message_is_lost_or_doubled(run):
    found = []
    for talker in run.talkers:
        history = [(each["id"], each["text"]) for each in await talker.chat.messages()]
        if history != talker.told:
            found.append(f"{talker.chat.id} differs in order, or in {set(history) ^ set(talker.told)}")
    return found


async def each_delivered_reply_is_charged_once(run):
    found = []
    for talker in run.talkers:
        wallet = await talker.chat.user.get("/v1/wallet")
        if (wallet["balance"], wallet["held"]) != (GEMS - talker.replies, 0):
            found.append(f"{talker.replies} replies, {wallet['balance']} gems left and {wallet['held']} held")
    return found


async def each_window_is_summarized_once(run):
    misplaced = """
        SELECT m.id FROM gateway.messages m JOIN gateway.timelines t USING (user_id, story_id)
        WHERE number IS NOT NULL AND (number <@ t.open)::int + (
            SELECT count(*) FROM gateway.batches w
            WHERE w.user_id = m.user_id AND w.story_id = m.story_id AND m.number <@ w.messages
        ) <> 1
    """
    overdue = """
        SELECT t.id FROM gateway.messages m JOIN gateway.timelines t USING (user_id, story_id)
        WHERE number <@ t.open AND role = 'user' GROUP BY t.id HAVING count(*) > 5
    """
    # The fake model's summary lists the markers of the messages that it was given.
    mistold = f"""
        SELECT user_id, number FROM ({WINDOWS}) w WHERE edition IS NULL OR ARRAY(
            SELECT body ->> 'text' FROM writer.revisions r
            WHERE (r.user_id, r.story_id, r.batch, r.kind) = (w.user_id, w.story_id, w.number, 'detail')
        ) <> ARRAY['They talked: ' || array_to_string(markers, ' ')]
    """
    copies = _unequal("SELECT id FROM writer.revisions", "SELECT id FROM gateway.revisions")
    return [
        *await _rows(run, "a message in no window, or in two", misplaced),
        *await _rows(run, "turns that no window was made of", overdue),
        *await _rows(run, "a window without exactly its one summary", mistold),
        *await _rows(run, "a revision that only the writer or only the gateway has", copies),
    ]


async def the_index_is_complete(run):
    messages = _unequal(
        "SELECT story_id, number, text FROM gateway.messages WHERE number IS NOT NULL",
        "SELECT story_id, number, text FROM retriever.messages JOIN retriever.vectors"
        " USING (user_id, story_id, number)",
    )
    revisions = _unequal(
        "SELECT id FROM gateway.revisions",
        "SELECT id FROM retriever.revisions WHERE embedding IS NOT NULL OR text IS NULL",
    )
    return [
        *await _rows(run, "a message that is not indexed, or should not be", messages),
        *await _rows(run, "a revision that is not indexed, or should not be", revisions),
    ]


async def the_audit_is_clean(run):
    status, output = await gieok("audit", "--data", run.stack.folder.path, "--wait", 0)
    return [output] if status else []


async def nothing_needed_a_hand(run):
    """`gieok up` restarted what was killed and nothing else, and no event waits for an operator."""
    restarted = Counter(re.findall(r"^(\S+) (?:was )?ended ", run.stack.output, re.MULTILINE))
    # PostgreSQL refuses to start until the last backend of the killed one has noticed.
    found = [f"{name} died by itself" for name in restarted - Counter(run.killed) if name != "postgres"]
    found += [f"{name} is not running" for name in set(run.killed) - set(run.stack.pids)]
    health = await run.admin.get("/v1/admin/health")
    return found if health["ok"] else [*found, str(health)]


async def errors_are_clear_and_logs_hold_no_chat(run):
    outcomes = {outcome for talker in run.talkers for outcome in talker.outcomes}
    found = [f"a client got {outcome}" for outcome in outcomes if not EXPECTED.fullmatch(outcome)]
    return [*found, "a log quotes a chat"] if SECRET in run.stack.logs() else found


async def the_abuser_paid_and_left_nothing(run):
    abuser, spent, found = run.abuser, run.abuser_spent, []
    if not abuser.replies_finished <= spent <= abuser.replies_begun:
        found.append(f"{abuser.replies_finished} to {abuser.replies_begun} replies cost {spent} gems")
    if abuser.outcomes[500]:
        found.append("a request got 500")
    left = " UNION ".join(
        f"SELECT '{table}' FROM {table} WHERE user_id = '{abuser.user.id}'"
        for table in ("gateway.messages", "writer.jobs", "writer.revisions", "retriever.messages")
    )
    return [*found, *await _rows(run, "rows outlive the erasure", left)]


CHECKS = [
    no_message_is_lost_or_doubled,
    each_delivered_reply_is_charged_once,
    each_window_is_summarized_once,
    the_index_is_complete,
    the_audit_is_clean,
    the_abuser_paid_and_left_nothing,
    nothing_needed_a_hand,
    errors_are_clear_and_logs_hold_no_chat,
]


async def _at_rest(run):
    health = await run.admin.get("/v1/admin/health")
    if None in (health["backlog"], health["index"], health["retrying"]):
        return False
    waiting = [health["retrying"], health["index"]["vectors_waiting"], *health["backlog"].values()]
    for service in health["services"]:
        waiting += [not service["broker"], service["outbox"], service["unconfirmed"]]
        waiting += service["queues"].values()
    return not any(waiting)


async def once_settled(run, seconds):
    """The complaints once nothing has waited anywhere for two seconds, or when the time is up."""
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            calm = 0
            while calm < 3:
                calm = calm + 1 if await _at_rest(run) else 0
                await asyncio.sleep(1)
    return [f"{check.__name__}: {each}" for check in CHECKS for each in (await check(run))[:5]]
