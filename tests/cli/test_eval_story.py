"""`gieok eval` on a story with a checklist."""

import json
from pathlib import Path

import click
import pytest

from gieok_cli.evaluate.checklists import check, read_file
from tests.support.product import ADMIN_KEY
from tests.support.stack import gieok

EXAMPLES = sorted((Path(__file__).parents[2] / "docs" / "examples").glob("story.*.json"))
SAID = ["FACT cat=mochi", "FACT home=busan", "PROMISE cafe=saturday", "Hm", "Hm"]
STORY = {
    "user": "Sam",
    "character": "Rin",
    "messages": [{"role": role, "text": text} for text in SAID for role in ("user", "assistant")],
    "checklist": [
        {"item": "The cat", "holds": [["Facts", "CAT", "nabi|mochi"]], "wrong": [["cat", "!mochi"]]},
        {"item": "The job", "holds": [["cat"], ["nurse"]]},
        {"item": "The [cafe]", "holds": [["cafe"]], "wrong": [["pending", "cafe"]]},
    ],
}


def saved(tmp_path, content):
    (tmp_path / "story.json").write_text(json.dumps(content))
    return tmp_path / "story.json"


async def test_it_reports_what_the_prompt_holds_and_what_the_chosen_model_used(product, tmp_path):
    await product.admin.put("/v1/admin/prices/summary_tried", {"amount": 500})
    offer = {"name": "Tried", "spec": "openai:tried", "price_reason": "summary_tried"}
    await product.admin.put("/v1/admin/summary-models/tried", offer)
    command = ("eval", "--url", product.url, "--summary-model", "tried", saved(tmp_path, STORY))
    status, output = await gieok(*command, env={"GIEOK_ADMIN_KEY": ADMIN_KEY})
    lines = [" ".join(line.split()) for line in output.partition("messages")[2].splitlines()]
    assert status == 0, output
    assert lines[1:5] == [
        "holds The cat",
        "lacks The job",
        "wrong The [cafe]",
        "[pending, due 2027-01-09] cafe is saturday",
    ]
    ((used_in, used_out),) = await product.deployment.fetch(
        "SELECT input_tokens, output_tokens FROM writer.model_calls WHERE model LIKE '%tried'"
    )
    assert lines[5].startswith("The prompt holds 1 of 3, lacks 1 and has 1 wrong")
    assert lines[6].endswith(f"tried: 1 calls (0 failed), {used_in:,} tokens in, {used_out:,} out.")


def test_there_is_an_example_in_each_language_and_an_empty_memory_passes_nothing_in_it():
    assert [path.name for path in EXAMPLES] == ["story.en.json", "story.ko.json"]
    assert {check(item, "").verdict for path in EXAMPLES for item in read_file(path).checklist} == {"lacks"}


@pytest.mark.parametrize(
    ("item", "cause"),
    [
        ({"item": "x", "holds": []}, "checklist.0.holds"),
        ({"item": "x", "holds": [["|"]]}, "checklist.0.holds.0.0: it is blank"),
        ({"item": "x", "holds": [["a"]], "worng": []}, "checklist.0.worng"),
    ],
)
def test_a_bad_checklist_is_refused_with_its_cause(tmp_path, item, cause):
    with pytest.raises(click.ClickException, match=cause):
        read_file(saved(tmp_path, STORY | {"checklist": [item]}))
