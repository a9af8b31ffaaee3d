"""What a memory call costs, and how much it asks for."""

import re
from itertools import pairwise
from random import Random

import pytest

from gieok_models.tokens import estimate_tokens
from tests.support.prompts import repeated_shares
from tests.support.scribe import tagged
from tests.support.services import eventually

WORDS = """
    고양이 자전거 도서관 바닷가 등대를 편지를 우산을 시계탑 축제에 호수에 언니가 기록원 열쇠를
    다락방 장갑을 천둥이
    무도회 머리핀 지팡이 눈사람 주전자 임명장 사직서 마차를 금고를 촛불이 담요를 화로에 찻잔을
    서랍에 계단을 창밖에
"""


async def load(chat, texts, turns=1):
    lines = [{"role": ("user", "assistant")[at % 2], "text": text} for at, text in enumerate(texts)]
    await chat.user.post(f"{chat.path}/history", {"messages": lines})

    async def summarized():
        return (
            sum(each["turns"] for each in (await chat.memory())["blocks"] if each["kind"] == "detail")
            >= turns
        )

    await eventually(summarized)


async def test_the_uncached_input_is_at_most_1_6_times_the_window(product, chat):
    random = Random(1)

    def sentence(words):
        return " ".join(random.choices(WORDS.split(), k=words))

    def busy(call):
        said = re.findall("[가-힣]{3}", tagged(call, "chat"))
        entries = [
            {"key": f"some_subject_{random.getrandbits(24)}", "text": " ".join(random.sample(said, 10))}
            for _ in range(9 * bool(said))
        ]
        return {"summary": sentence(45), "facts": entries[:7], "promises": entries[7:]}

    product.fake.structured = busy
    texts = [sentence(29) for _ in range(120)]
    await load(chat, texts, turns=60)
    calls = [call for call in product.fake.memory_calls if tagged(call, "chat")]
    window = sum(map(estimate_tokens, texts[:10]))
    prompts = [call.text for call in calls]
    for prompt, share in zip(prompts[1:], repeated_shares(prompts), strict=True):
        assert estimate_tokens(prompt[round(share * len(prompt)) :]) <= 1.6 * window
    assert all(one.schema == other.schema for one, other in pairwise(calls))
    assert " = " in tagged(calls[-1], "known")
    assert "하은" not in calls[0].system, "every user's calls begin alike"


@pytest.mark.parametrize(
    ("texts", "characters"),
    [
        (["가" * 95] * 10, 175),
        (["word " * 66] * 10, 525),
        (["word " * 2_065] * 2 + ["word " * 100] * 2, 3_261),
    ],
    ids=["korean", "english", "one long turn"],
)
async def test_a_summary_is_sized_by_its_text_and_its_language(product, chat, texts, characters):
    await load(chat, texts)
    assert f"about {characters} characters" in tagged(product.fake.memory_calls[0], "limits")
