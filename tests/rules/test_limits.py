import json
import unicodedata
from types import SimpleNamespace
from unittest.mock import AsyncMock

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gieok_gateway.base.api import LONGEST_DECOMPOSITION
from gieok_gateway.base.floods import has_more_values
from gieok_gateway.http.admission.pacing import Lane
from gieok_runtime.budgets import ACTIVE_SECONDS, MAX_DELAY_SECONDS, Budget, RecentActivity
from gieok_runtime.workload import record_outage, record_stored_text

TEXTS = st.text('"\\{[,한a', max_size=8)
VALUES = st.recursive(TEXTS | st.integers(), lambda inner: st.lists(inner) | st.dictionaries(TEXTS, inner))
BURST, SHARE = 5, 0.25


def marks(value):
    if isinstance(value, dict):
        value = list(value.values())
    return max(len(value), 1) + sum(map(marks, value)) if isinstance(value, list) else 0


@given(VALUES, st.booleans())
def test_only_brackets_and_commas_outside_of_texts_are_counted(value, ascii_only):
    data, count = json.dumps([value], ensure_ascii=ascii_only).encode(), marks([value])
    assert (has_more_values(data, count), has_more_values(data, count - 1)) == (False, True)


def test_no_character_decomposes_into_more_than_is_allowed_for():
    longest = max(len(unicodedata.normalize("NFD", chr(code))) for code in range(0x30000))
    assert longest == LONGEST_DECOMPOSITION


class Replica:
    def __init__(self):
        self.now = 0.0
        self.activity = RecentActivity(lambda: self.now)
        self.budget = Budget(self.activity, BURST, SHARE, lambda: self.now)

    def serve(self, user, seconds):
        """Gives the time that the request had to wait."""
        self.activity.record(user)
        rest = self.budget.delay_seconds(user)
        self.now += rest + seconds
        self.budget.charge(user, seconds)
        return rest


@given(st.lists(st.floats(0.01, 4), min_size=1, max_size=60))
def test_beside_others_a_user_gets_a_burst_and_then_a_share(requests):
    replica = Replica()
    for seconds in requests:
        assert replica.serve("other", 0) == 0
        assert replica.serve("busy", seconds) <= MAX_DELAY_SECONDS
    assert sum(requests[:-1]) <= BURST + SHARE * replica.now


@given(st.lists(st.floats(0.01, 60), max_size=30))
def test_a_user_who_has_the_replica_to_themselves_is_never_slowed(requests):
    replica = Replica()
    replica.serve("other", 0)
    replica.now += ACTIVE_SECONDS
    for seconds in requests:
        assert replica.serve("busy", seconds) == pytest.approx(0, abs=1e-9)


def test_only_those_past_their_share_are_listed_as_resting():
    replica = Replica()
    replica.serve("other", 0.1)
    replica.serve("busy", BURST + 2)
    assert replica.budget.throttled_users() == ["busy"]
    replica.now += MAX_DELAY_SECONDS
    assert replica.budget.throttled_users() == []


async def admitted(lane, work, *, brings_text=True):
    async with lane.admit("busy", AsyncMock(), AsyncMock(), brings_text=brings_text) as (_, send):
        work()
        await send({"type": "http.response.start", "status": 200})


async def test_stored_text_delays_only_requests_that_bring_more(monkeypatch):
    sleep = AsyncMock()
    monkeypatch.setattr("gieok_runtime.budgets.asyncio", SimpleNamespace(sleep=sleep))
    times, texts = Replica(), Replica()
    texts.serve("other", 0)
    lane = Lane(times.budget, texts.budget, 1)
    await admitted(lane, lambda: record_stored_text(["가" * 2**20]))
    await admitted(lane, lambda: None, brings_text=False)
    assert sleep.await_count == 0
    await admitted(lane, lambda: None)
    assert sleep.await_count == 1


@pytest.mark.parametrize(("outage_seconds", "waits"), [(0, True), (9, False)])
async def test_time_lost_to_a_failing_service_is_not_the_users(monkeypatch, outage_seconds, waits):
    replica = Replica()
    monkeypatch.setattr("gieok_gateway.http.admission.pacing.monotonic", lambda: replica.now)
    replica.serve("other", 0)

    def slow():
        replica.now += 10
        record_outage(outage_seconds)

    await admitted(Lane(replica.budget, Replica().budget, 1), slow)
    assert bool(replica.budget.delay_seconds("busy")) == waits
