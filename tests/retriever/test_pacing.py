"""One user's backlog gives way to the others."""

from gieok_contracts.numbers import Numbers
from tests.retriever.harness import Tale, retriever_on
from tests.support.deployment import deployed
from tests.support.services import eventually


async def test_a_user_past_their_share_is_indexed_in_short_steps_and_after_the_others(servers, monkeypatch):
    monkeypatch.setattr("gieok_retriever.index.pacing.BURST_SECONDS", 1e-9)
    monkeypatch.setattr("gieok_retriever.index.pacing.SHARE", 1e-6)
    monkeypatch.setattr("gieok_runtime.budgets.MAX_DELAY_SECONDS", 3_600)
    async with deployed(servers) as deployment, retriever_on(deployment) as retriever:
        other, busy = Tale(retriever), Tale(retriever)
        await other.recall("Is anyone else here?")
        first, *_ = await busy.say(*(f"{number} {'긴 이야기 ' * 1_000}" for number in range(5)))
        await eventually(busy.indexed)
        await other.say("My cat is called Mochi.")
        await other.settle()
        assert await busy.indexed() == Numbers.of([first])
