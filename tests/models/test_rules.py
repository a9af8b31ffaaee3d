import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import BaseModel

from gieok_models.interface import Line
from gieok_models.opening import open_model
from gieok_models.settings import ModelSettings
from gieok_models.shaping import alternate_roles, strict_schema
from gieok_models.specs import DEFAULT_GEMINI, Spec, parse_spec
from gieok_models.tokens import estimate_tokens
from tests.models.asking import Awkward, Summary


@pytest.mark.parametrize(
    ("text", "spec"),
    [
        ("none", Spec("none")),
        (" Gemini\n", Spec("gemini", DEFAULT_GEMINI)),
        ("openai:Qwen/qwen3:8b", Spec("openai", "Qwen/qwen3:8b")),
        ("local", Spec("local")),
        ("local:~/My Models/a.gguf", Spec("local", "~/My Models/a.gguf")),
    ],
)
def test_a_spec_is_a_provider_and_an_id(text, spec):
    assert parse_spec(text) == spec == parse_spec(str(spec))


@pytest.mark.parametrize(
    ("spec", "advice"),
    [
        ("", "not a model"),
        ("gpt-5", "openai:ID"),
        ("none:x", "not a model"),
        ("openai:", "needs its id"),
        ("openai:x", "OPENAI_BASE_URL"),
        ("gemini", "GEMINI_API_KEY"),
        ("local", "GIEOK_LOCAL_MODEL_URL"),
    ],
)
def test_a_model_that_cannot_be_opened_says_what_is_missing(spec, advice):
    with pytest.raises(ValueError, match=advice):
        open_model(spec, ModelSettings.model_construct())


def test_none_is_no_model():
    assert open_model("none", ModelSettings.model_construct()) is None


def test_reading_a_spec_imports_no_library():
    code = "import sys, gieok_models.specs; print({'pydantic', 'openai', 'google.genai'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


async def test_settings_come_from_the_environment_and_keys_are_never_shown(fake, monkeypatch):
    for name, value in fake.env.items():
        monkeypatch.setenv(name, f"{value}\r\n")
    settings = ModelSettings()
    assert settings.model_dump(include=set(fake.settings)) == fake.settings
    assert settings.gemini_api_key not in repr(settings)


def test_a_key_that_no_header_can_carry_is_refused_without_being_shown():
    with pytest.raises(ValueError, match="openai_api_key") as caught:
        ModelSettings(openai_api_key="“sk-secret”")
    assert "sk-secret" not in str(caught.value)


@given(st.lists(st.builds(Line, st.sampled_from(["user", "assistant"]), st.text("ab \n", max_size=3))))
def test_lines_alternate_from_user_to_user_and_lose_no_word(lines):
    turns = alternate_roles(lines)
    assert [turn.role for turn in turns] == ["user", "assistant"] * (len(turns) // 2) + ["user"]
    words = [(turn.role, word) for turn in turns for word in turn.text.split() if "[" not in word]
    assert words == [(line.role, word) for line in lines for word in line.text.split()]


def test_a_strict_schema_is_closed_inlined_and_wholly_required():
    fact = {
        "type": "object",
        "properties": {
            "title": {"type": "string", "maxLength": 60},
            "kind": {"type": "string", "enum": ["fact", "promise"]},
            "importance": {"type": "integer", "minimum": 1, "maximum": 10},
            "due": {"anyOf": [{"type": "string", "format": "date"}, {"type": "null"}]},
        },
        "required": ["title", "kind", "importance", "due"],
        "additionalProperties": False,
    }
    assert strict_schema(Summary) == {
        "title": "Summary",
        "type": "object",
        "properties": {
            "text": {"type": "string", "maxLength": 200},
            "facts": {"type": "array", "items": fact, "maxItems": 2},
            "best": {"anyOf": [fact, {"type": "null"}], "description": "What matters most."},
        },
        "required": ["text", "facts", "best"],
        "additionalProperties": False,
    }


def test_constraints_that_break_llama_cpp_are_not_sent():
    assert strict_schema(Awkward)["properties"] == {"long": {"type": "string"}, "month": {"type": "string"}}


def test_a_dict_has_no_strict_schema():
    class Loose(BaseModel):
        values: dict[str, str]

    with pytest.raises(TypeError, match="dict"):
        strict_schema(Loose)


@given(st.text(), st.text())
def test_the_estimates_of_the_parts_cover_the_whole(first, second):
    parts = estimate_tokens(first), estimate_tokens(second)
    assert max(parts) <= estimate_tokens(first + second) <= sum(parts)


def test_korean_costs_more_tokens_a_letter_than_english():
    assert [estimate_tokens(text) for text in ("", "My cat is Mochi.", "내 고양이는 모찌야")] == [0, 5, 9]
