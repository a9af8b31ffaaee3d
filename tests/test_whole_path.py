"""Through `gieok up` and its four processes, with nothing replaced but the model."""

import httpx

from tests.support.api import Api
from tests.support.fake_model import fake_model
from tests.support.sample_chat import SampleChat
from tests.support.stack import gieok, running_stack

TURNS, LIVE_TURNS = 200, 25


async def test_a_name_is_remembered_after_200_turns_and_a_restart(tmp_path):
    sample = SampleChat(seed=1, language="ko")
    async with (
        fake_model() as fake,
        running_stack(tmp_path, fake.env, ["--model", "openai:fake"]) as stack,
        httpx.AsyncClient(base_url=stack.url, timeout=60, trust_env=False) as http,
    ):
        # The model's notes never hold the name, so only recall can bring it back.
        fake.reply, fake.structured = lambda _call: sample.line(), sample.notes
        admin = Api(http, stack.admin_key)
        user = await admin.new_user()
        await admin.post(f"/v1/admin/users/{user.id}/grants", {"kind": "paid", "amount": 1_000})
        chat, before = await user.new_chat(), await user.balance()
        await chat.say("내 고양이 이름은 모찌야")
        for _ in range(TURNS // LIVE_TURNS - 1):
            await chat.load(*(sample.line() for _ in range(LIVE_TURNS)))
        for _ in range(LIVE_TURNS):
            await chat.say(sample.line())
        assert "모찌" not in fake.replies[-1].system

        await stack.restart()
        again = await chat.another()
        memory = await again.settled(120)
        await again.say("우리 고양이가 이름이 뭐였지?")

        assert "내 고양이 이름은 모찌야" in fake.replies[-1].text
        assert sum(block["kind"] == "detail" for block in memory["blocks"]) == TURNS // 5
        assert before - await user.balance() == len(fake.replies) == LIVE_TURNS + 2
        assert (await gieok("audit", "--data", tmp_path))[0] == 0
        assert "모찌" not in stack.logs() + stack.output
