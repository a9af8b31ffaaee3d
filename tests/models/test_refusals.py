"""A server's refusal is understood, and the next request does better."""

import json
from dataclasses import replace

import google.auth
import openai
import pytest
from google.auth.exceptions import DefaultCredentialsError
from google.oauth2.credentials import Credentials

from gieok_models.access import access_to
from gieok_models.fitting import Fitting
from gieok_models.interface import Line, Prompt, TooLong
from gieok_models.openai_compatible import headers_for
from gieok_models.refusals import http_error
from gieok_models.settings import ModelSettings
from gieok_models.specs import Spec
from tests.models.asking import PROMPT, answering, failure, in_turn, pieces, reply, summary
from tests.support.fake_model import CUT_OFF, EMPTY, Status, dialects

openai_only = pytest.mark.parametrize("spec", ["openai:fake"])
both = pytest.mark.parametrize("spec", ["gemini:fake", "openai:fake"])
WORDS = "the tide went out again and left us here "


def of_size(tokens, words=WORDS):
    return Prompt("", [Line("user", words * (tokens * 7 // 2 // len(words)))], 200)


@pytest.mark.parametrize(
    ("status", "detail", "reason"),
    [
        (400, "User location is not supported for the API use.", "region"),
        (403, "{'code': 'unsupported_country_region_territory'}", "region"),
        (400, "API key not valid. Please pass a valid API key.", "key"),
        (429, "{'type': 'insufficient_quota'}", "quota"),
        (429, "'quotaId': 'GenerateRequestsPerDayPerProjectPerModel-FreeTier'", "quota"),
        (402, "Insufficient Balance", "quota"),
        (429, "Rate limit reached on tokens per min", "rate_limit"),
        (429, "Request too large on tokens per min (TPM): Limit 30000, Requested 36000", "context"),
        (500, "Context size has been exceeded.", "unreachable"),
        (403, "requires moderation, 'flagged_input': 'your context window is 2048'", "blocked"),
        (400, "Model Not Exist", "not_found"),
        (400, "In context=(), 'maxLength' is not permitted.", "refused"),
    ],
)
def test_an_error_names_what_the_operator_can_act_on(status, detail, reason):
    assert http_error(status, detail).reason == reason


@pytest.mark.parametrize(
    ("status", "detail", "sizes"),
    [
        (500, "exceeds the available context size', 'n_prompt_tokens': 9001, 'n_ctx': 8192", (8192, 9001)),
        (
            400,
            "maximum context length is 8192 tokens. You requested 9201 (9001 in the messages",
            (8192, 9001),
        ),
        (400, "prompt is too long: 9001 tokens > 8192 maximum", (8192, 9001)),
        (400, "input token count (9001) exceeds the maximum number of tokens allowed (8192)", (8192, 9001)),
        (413, "Request too large on tokens per minute (TPM): Limit 6,000, Requested 9001", (6000, None)),
        (400, "Your input exceeds the context window of this model.", (None, None)),
    ],
)
def test_the_sizes_in_a_too_long_error_are_read(status, detail, sizes):
    error = http_error(status, detail)
    assert (error.reason, error.context_tokens, error.prompt_tokens) == ("context", *sizes)


@openai_only
async def test_a_context_that_was_shown_is_remembered(fake, model):
    dialects.llama_cpp(fake)
    assert (await failure(reply(model, of_size(6_000)))).room < 4_096 - 200
    assert isinstance(await failure(reply(model, of_size(5_000))), TooLong)
    assert (len(fake.calls), model.status.context_tokens, model.status.state) == (1, 4_096, "unused")


@openai_only
async def test_the_servers_count_corrects_the_estimate_for_korean_alone(fake, connect):
    dialects.llama_cpp(fake)
    model = connect(context_tokens=4_096)
    before = model.room(200, ["hello"])
    await reply(model, Prompt("", [Line("user", "가나다라" * 200)], 200))
    assert model.room(200, ["hello"]) == before > 2.4 * model.room(200, ["가나다라"])


@openai_only
async def test_a_prompt_that_cannot_shrink_is_given_up_with_few_calls(fake, model):
    dialects.llama_cpp(fake)
    fitting = Fitting(model, 200)

    async def insist():
        while True:
            fitting.shrink(await failure(reply(model, of_size(6_000))))

    assert (await failure(insist())).reason == "context"
    assert (len(fake.calls), model.status.state) == (1, "failing")


@openai_only
async def test_a_count_that_stays_at_a_round_number_shows_a_cut(fake, model):
    fake.prompt_tokens = lambda call: 4_096
    ends = [[each async for each in model.stream(of_size(size))][-1] for size in (4_300, 4_700)]
    assert [bool(end.overflow) for end in ends] == [False, True]
    assert (model.status.state, model.status.context_tokens) == ("cuts_prompts", 4_096)


@openai_only
@pytest.mark.parametrize("words", ["=" * 40, "internationalization ", "안녕하세요 반가워요 "])
async def test_text_that_takes_few_tokens_is_not_taken_for_a_cut(fake, model, words):
    fake.prompt_tokens = lambda call: max(len(call.text.split()), 1_100)
    await reply(model, of_size(8_000, words))
    assert model.status.context_tokens is None


@openai_only
async def test_an_answer_that_ends_where_the_context_does_shows_its_size(fake, model):
    fake.prompt_tokens, fake.structured = (
        lambda call: 4_090,
        lambda call: pieces('{"text": "They talke', CUT_OFF),
    )
    assert isinstance(await failure(summary(model, of_size(4_000))), TooLong)
    assert model.status.context_tokens == 4_096


@openai_only
async def test_a_limit_on_answers_is_kept_to(fake, model):
    error = Status(400, "Invalid max_tokens value, the valid range of max_tokens is [1, 100]")
    fake.reply = lambda call: error if call.max_tokens > 100 else "Hi."
    assert [await reply(model), await reply(model), len(fake.calls)] == ["Hi.", "Hi.", 3]


@both
@pytest.mark.parametrize(
    ("complaint", "calls"),
    [("temperature is not supported with this model", 3), ("temperature: range: 0..1", 4)],
)
async def test_a_refused_setting_is_left_out_and_for_good_only_if_no_value_will_do(
    fake, model, complaint, calls
):
    fake.reply = lambda call: Status(400, complaint) if "temperature" in str(call.body) else "Hi."
    warm = replace(PROMPT, sampling={"temperature": 1.5, "top_p": 0.75})
    assert [await reply(model, warm), await reply(model, warm), len(fake.calls)] == ["Hi.", "Hi.", calls]
    assert "0.75" in str(fake.calls[-1].body)


@openai_only
@pytest.mark.parametrize("answer", [" smiles.", "She smiles."])
async def test_a_prefill_is_sent_last_and_is_not_part_of_the_reply(fake, model, answer):
    fake.reply = lambda call: answer
    assert await reply(model, replace(PROMPT, prefill="She")) == " smiles."
    assert fake.calls[0].lines[-1] == ("assistant", "She")


@both
@pytest.mark.parametrize(
    "refusal", [Status(400, "This model does not support assistant message prefill."), EMPTY]
)
async def test_a_model_that_takes_no_prefill_is_asked_to_continue(fake, model, refusal):
    fake.reply = lambda call: refusal if call.lines[-1][0] == "assistant" else "smiles."
    assert await reply(model, replace(PROMPT, prefill="She")) == "smiles."
    assert fake.calls[-1].lines[-2:] == [("assistant", "She"), ("user", "[Continue]")]


@openai_only
async def test_json_is_asked_for_in_ever_looser_ways_and_the_one_that_works_is_kept(fake, model):
    fake.structured = lambda call: {"text": "Fine."}
    dialects.without_any_format(fake)
    assert [(await summary(model)).text for _ in range(2)] == ["Fine."] * 2
    asked = [
        (call.body.get("response_format", {}).get("type"), "maxLength" in str(call.schema))
        for call in fake.calls
    ]
    assert asked == [
        ("json_schema", True),
        ("json_schema", False),
        ("json_object", False),
        *[(None, False)] * 2,
    ]


@openai_only
@pytest.mark.parametrize(
    "answer",
    [
        'The shape is {"text": ""}, so: {"text": "a, }", "facts": []} Done {now}.',
        '{"notes": {"text": "a, }"}}',
        '```\n{"text": "a, }", "facts": [],\n}\n```',
    ],
)
async def test_json_is_found_among_prose_and_despite_a_last_comma(fake, model, answer):
    fake.structured = lambda call: answer
    assert (await summary(model)).text == "a, }"


def chunk(spec, text, finish=None):
    if spec.startswith("gemini"):
        body = {"candidates": [{"content": {"parts": [{"text": text}]}, "finishReason": finish}]}
    else:
        body = {"choices": [{"delta": {"content": text}, "finish_reason": finish}]}
    return f"data: {json.dumps(body)}\n\n"


@both
async def test_half_a_character_does_not_fail_a_reply_and_two_halves_are_joined(connect, spec):
    body = chunk(spec, "A \ud83d") + chunk(spec, "\udc08 and \udc08") + chunk(spec, "a bird.", "STOP")
    async with answering(body) as server:
        assert await reply(connect(**server)) == "A 🐈 and a bird."


@pytest.mark.parametrize(
    ("spec", "finish", "end"),
    [("gemini", "OTHER", ""), ("openai:fake", "insufficient_system_resource", "data: [DONE]\n\n")],
)
async def test_an_unknown_finish_reason_is_no_finished_reply(connect, spec, finish, end):
    async with answering(chunk(spec, "Once upon", finish) + end) as server:
        assert (await failure(reply(connect(**server)))).cause == "unavailable"


@both
async def test_no_call_is_made_before_geminis_retry_delay_is_over(fake, model):
    fake.reply = in_turn(dialects.retry_delay(37))
    errors = [await failure(reply(model)), await failure(summary(model))]
    assert [round(error.wait_seconds, -1) for error in errors] == [40, 40]
    assert (len(fake.calls), model.status.state) == (1, "paused")


@openai_only
async def test_a_quota_that_runs_low_is_left_to_replies(fake, model):
    low = {"limit-requests": "500", "remaining-requests": "12", "reset-requests": "1m30s"}
    fake.headers = {f"x-ratelimit-{name}": value for name, value in low.items()}
    assert await reply(model)
    assert (model.state.wait_seconds, round(model.state.background_wait_seconds, -1)) == (0, 90)


@pytest.mark.parametrize("spec", ["vertex:fake"])
async def test_vertex_takes_a_key_or_a_projects_credentials(fake, connect, monkeypatch):
    def no_credentials(**_):
        raise DefaultCredentialsError

    project = {"vertex_api_key": None, "vertex_project": "ours"}
    assert await reply(connect())
    monkeypatch.setattr(google.auth, "default", lambda **_: (Credentials("a-token"), "ours"))
    assert await summary(connect(**project))
    assert [call.key for call in fake.calls] == ["fake-key", "Bearer a-token"]
    monkeypatch.setattr(google.auth, "default", no_credentials)
    assert (await failure(reply(connect(**project)))).reason == "key"


@pytest.mark.parametrize("url", [None, "http://127.0.0.1:1/v1"])
async def test_the_environments_headers_go_only_to_the_default_server(monkeypatch, url):
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Gateway-Key: secret")
    monkeypatch.setenv("OPENAI_ORG_ID", "secret")
    access = access_to(Spec("openai", "fake"), ModelSettings(openai_api_key="key"), url)
    async with openai.AsyncOpenAI(api_key=access.key, default_headers=headers_for(access)) as client:
        assert list(client.default_headers.values()).count("secret") == (0 if url else 2)
