"""Every adapter passes these tests through its real SDK."""

import asyncio
import gc
import resource
from contextlib import aclosing
from datetime import date

import pytest

from gieok_contracts.models import Rates
from gieok_gateway.turns.stops import StopSequences
from gieok_models.filters import FilterChain
from gieok_models.interface import Finish, Line, Prompt, Usage
from gieok_models.tokens import estimate_tokens
from tests.models.asking import PROMPT, SECRET, Fact, Summary, failure, in_turn, pieces, reply, summary
from tests.support.fake_model import BLOCKED, CUT_OFF, DROP, EMPTY, Status, Thought, fake_model
from tests.support.services import eventually

pytestmark = pytest.mark.parametrize("spec", ["gemini:fake", "openai:fake"])
both_calls = pytest.mark.parametrize("ask", [reply, summary])


async def test_a_reply_comes_in_pieces_and_then_its_finish(fake, model):
    fake.reply = lambda call: pieces("안녕, ", "모찌\u2028", "🐈\n\ndata: x")
    assert [piece async for piece in model.stream(PROMPT)] == [
        "안녕, ",
        "모찌\u2028",
        "🐈\n\ndata: x",
        Finish("stop", Usage(7, 5)),
    ]
    [call] = fake.replies
    assert (call.model, call.key) == ("fake", "fake-key")
    assert (call.system, call.lines) == ("You are Hana.", [("user", SECRET)])


async def test_a_structured_answer_is_asked_for_by_schema(fake, model):
    fake.structured = lambda call: {"text": "고양이", "facts": [{"title": "모찌", "due": "2030-05-01"}]}
    answer, usage = await model.structured(PROMPT, Summary)
    assert answer == Summary(text="고양이", facts=[Fact(title="모찌", due=date(2030, 5, 1))])
    assert usage == Usage(7, 17)
    [call] = fake.memory_calls
    assert (call.schema_name, call.schema["required"]) == ("Summary", ["text", "facts", "best"])


@pytest.mark.parametrize(
    "complaint",
    [
        "Invalid schema for response_format 'Summary': In context=(), 'maxLength' is not permitted.",
        "The specified schema produces a constraint that has too many states for serving.",
        "Request contains an invalid argument.",
    ],
)
async def test_a_server_that_refuses_bounds_is_asked_without_them_from_then_on(fake, model, complaint):
    fake.structured = lambda call: Status(400, complaint) if "'max" in str(call.schema) else None
    assert [await summary(model), await summary(model)] == [Summary(text="They talked.")] * 2
    assert len(fake.calls) == 3
    assert fake.calls[-1].schema["required"] == ["text", "facts", "best"]


async def test_a_refusal_for_another_reason_costs_no_bounds(fake, model):
    fake.structured = in_turn(*[Status(400, "Request contains an invalid argument.")] * 4, None)
    assert (await failure(summary(model))).cause == "rejected"
    await summary(model)
    assert fake.calls[-1].schema["properties"]["text"]["maxLength"] == 200


async def test_the_fakes_default_answer_fits_the_schema(model):
    assert await summary(model) == Summary(text="They talked.")


async def test_roles_in_any_order_reach_the_server_alternating(fake, model):
    lines = [("assistant", "a"), ("assistant", "b"), ("user", "c"), ("assistant", " "), ("user", "d")]
    await reply(model, Prompt("", [Line(*line) for line in lines], 50))
    assert fake.calls[0].lines == [("user", "[Start]"), ("assistant", "a\n\nb"), ("user", "c\n\nd")]


@both_calls
@pytest.mark.parametrize(
    ("fault", "cause", "attempts"),
    [
        (BLOCKED, "blocked", 1),
        (EMPTY, "empty", 1),
        (" \n ", "empty", 1),
        (Status(429, SECRET), "rate_limited", 3),
        (Status(429, SECRET, retry_after=60), "rate_limited", 1),
        (Status(503, SECRET), "unavailable", 3),
        (Status(504, SECRET), "timeout", 3),
        (Status(400, SECRET), "rejected", 1),
        (Status(401, SECRET), "rejected", 1),
    ],
)
async def test_no_answer_is_an_error_with_a_cause(fake, model, ask, fault, cause, attempts):
    fake.reply = fake.structured = lambda call: fault
    assert (await failure(ask(model))).cause == cause
    # A memory call that is refused for no known reason is asked for in each of the four ways.
    assert len(fake.calls) == (4 if ask is summary and fault == Status(400, SECRET) else attempts)


async def test_a_refusal_says_what_to_put_right(fake, model):
    fake.reply = in_turn(
        Status(400, "API key not valid."), Status(404), Status(400, "exceeds the context size")
    )
    for advice in ("API key", "does not know that model", "too long"):
        assert advice in str(await failure(reply(model)))


@both_calls
async def test_a_server_that_is_gone_is_unavailable(connect, ask):
    async with fake_model() as gone:
        model = connect(**gone.settings)
    assert (await failure(ask(model))).cause == "unavailable"


@both_calls
async def test_a_passing_failure_is_tried_again(fake, model, ask):
    fake.reply = fake.structured = in_turn(Status(429), pieces(" ", DROP), None)
    assert await ask(model)
    assert len(fake.calls) == 3


@pytest.mark.parametrize(
    ("fault", "cause"), [(DROP, "unavailable"), (BLOCKED, "blocked"), (Status(503, SECRET), "unavailable")]
)
async def test_a_reply_that_fails_halfway_is_an_error_and_is_not_repeated(fake, model, fault, cause):
    fake.reply = lambda call: pieces("Once upon", 0.05, fault)
    stream = model.stream(PROMPT)
    assert await anext(stream) == "Once upon"
    assert (await failure(anext(stream))).cause == cause
    assert len(fake.calls) == 1


async def test_a_reply_that_reaches_its_limit_is_still_a_reply(fake, model):
    fake.reply = lambda call: pieces("Once upon", CUT_OFF)
    assert await reply(model) == "Once upon"


@pytest.mark.parametrize(
    ("answer", "cause"), [(CUT_OFF, "truncated"), (SECRET, "malformed"), ({"facts": SECRET}, "malformed")]
)
async def test_json_that_is_cut_off_or_wrong_is_an_error(fake, model, answer, cause):
    fake.structured = lambda call: answer
    assert (await failure(summary(model))).cause == cause


async def test_json_is_found_after_a_thought_and_inside_a_fence(fake, model):
    fake.structured = lambda call: '<think>{maybe}</think>```json\n{"text": "모찌"}\n```'
    assert (await summary(model)).text == "모찌"


async def test_what_postgresql_cannot_store_is_left_out(fake, model):
    fake.reply = lambda call: "a\0b"
    fake.structured = lambda call: {"text": "a\0b\\u0000"}
    assert await reply(model) == "ab"
    assert (await summary(model)).text == "ab\\u0000"


async def test_thoughts_are_not_part_of_a_reply(fake, model):
    fake.reply = in_turn(pieces(Thought("hm"), "Hi."), pieces("<thi", "nk>hm</th", "ink>\n\nHi."))
    assert [await reply(model), await reply(model)] == ["Hi.", "Hi."]


async def test_a_model_that_thinks_gets_room_for_it(fake, model):
    fake.reply = lambda call: pieces(Thought("hm"), "Hi." if call.max_tokens > 1000 else CUT_OFF)
    assert await reply(model) == "Hi."


async def test_a_reply_that_is_all_thought_is_an_error(fake, model):
    fake.reply = lambda call: pieces(Thought("hm"), CUT_OFF)
    assert (await failure(reply(model))).cause == "truncated"


async def test_room_for_thought_does_not_make_replies_longer(fake, model):
    fake.reply = in_turn(pieces(Thought("hm"), "Hi."), pieces(*["가" * 50] * 80, 60))
    await reply(model)
    assert PROMPT.max_tokens < len(await reply(model)) < 4 * PROMPT.max_tokens
    await eventually(lambda: not fake.open_calls)


async def test_a_stream_ends_with_the_providers_own_reason(fake, model):
    fake.reply = in_turn(pieces("Once upon", CUT_OFF), "A whole reply, of more tokens than were asked for.")
    ends = [[piece async for piece in model.stream(Prompt("", PROMPT.lines, 10))][-1] for _ in range(2)]
    assert [end.reason for end in ends] == ["length", "stop"]
    assert ends[1].usage.output_tokens > 10


async def test_a_filter_sees_no_thoughts_and_can_end_the_stream(fake, model):
    fake.reply = lambda call: pieces("<think>END</think>Once E", "ND upon", 60)
    *texts, finish = [
        piece async for piece in model.stream(PROMPT, filters=FilterChain(StopSequences(["END"])))
    ]
    assert (texts, finish.reason) == (["Once "], "stop")
    assert finish.usage.output_tokens == estimate_tokens("<think>END</think>Once END upon")
    await eventually(lambda: not fake.open_calls)


@pytest.mark.parametrize(
    ("stops", "text", "reason"),
    [(["bc!", "c?"], "abc", "length"), (["c!", "b"], "a", "stop"), (["bc!", "c"], "ab", "stop")],
)
async def test_held_text_goes_through_the_later_filters_until_one_is_done(fake, model, stops, text, reason):
    fake.reply = lambda call: pieces("abc", CUT_OFF)
    filters = FilterChain(*(StopSequences([each]) for each in stops))
    *texts, finish = [piece async for piece in model.stream(PROMPT, filters=filters)]
    assert ("".join(texts), finish.reason) == (text, reason)


async def test_cached_tokens_are_counted_and_priced_apart(fake, connect):
    fake.prompt_tokens, fake.cached_tokens, fake.reply = lambda call: 900, 600, lambda call: "a" * 396
    *_, finish = [each async for each in connect(cost=Rates(input=2, cached=0.5, output=10)).stream(PROMPT)]
    assert finish.usage == Usage(900, 100, 600, pytest.approx(0.0019))


async def test_missing_usage_is_estimated(fake, model):
    fake.reports_usage, fake.reply = False, lambda call: "안녕하세요"
    *_, finish = [piece async for piece in model.stream(PROMPT)]
    assert finish.usage == Usage(estimate_tokens(PROMPT.system) + estimate_tokens(SECRET), 5)


async def test_plain_json_will_do_for_a_stream(fake, model):
    fake.streams, fake.reply = False, lambda call: "안녕하세요"
    assert await reply(model) == "안녕하세요"


@pytest.mark.parametrize(
    ("ask", "setting", "script"),
    [
        (reply, "model_first_token_seconds", [60]),
        (reply, "model_between_tokens_seconds", ["Hi", 60]),
        (reply, "model_answer_seconds", ["a", 0.02] * 3000),
        (summary, "model_answer_seconds", [60]),
    ],
)
async def test_a_slow_model_times_out_and_is_hung_up_on(fake, connect, ask, setting, script):
    fake.reply = fake.structured = lambda call: pieces(*script)
    assert (await failure(ask(connect(**{setting: 0.15})))).cause == "timeout"
    await eventually(lambda: not fake.open_calls)


async def test_a_thought_is_a_sign_of_life(fake, connect):
    fake.reply = lambda call: pieces(Thought("hm"), 0.7, "Hi.")
    assert await reply(connect(model_first_token_seconds=0.6)) == "Hi."


async def test_closing_a_stream_hangs_up_without_the_garbage_collector(fake, model):
    fake.reply = lambda call: pieces("Once", " upon", 60)
    gc.disable()
    try:
        async with aclosing(model.stream(PROMPT)) as stream:
            await anext(stream)
            assert fake.open_calls == 1
        await eventually(lambda: not fake.open_calls)
    finally:
        gc.enable()


@both_calls
async def test_cancelling_a_call_hangs_up(fake, model, ask):
    fake.delay = 60
    call = asyncio.create_task(ask(model))
    await eventually(lambda: fake.open_calls)
    call.cancel()
    await eventually(lambda: not fake.open_calls)
    assert call.cancelled()


async def test_over_a_thousand_replies_stream_at_once(fake, model):
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 4096), hard))
    everyone = asyncio.Barrier(1010)

    async def echo(call):
        await everyone.wait()
        return call.lines[0][1]

    fake.reply = echo
    texts = [f"reply {number}" for number in range(everyone.parties)]
    replies = asyncio.gather(*(reply(model, Prompt("", [Line("user", text)], 50)) for text in texts))
    assert await asyncio.wait_for(replies, 60) == texts
