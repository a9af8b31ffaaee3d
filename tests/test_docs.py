"""The manual says what the product does."""

import asyncio
import re
import sys
from pathlib import Path

import pytest

from gieok_cli.migrate import password_variable
from gieok_contracts.base import Service
from gieok_contracts.models import KEY_PREFIX
from tests.support.product import ADMIN_KEY
from tests.support.settings import settings_of
from tests.support.stack import environment

ROOT = Path(__file__).parent.parent
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]


def read(name):
    return (ROOT / name).read_text(encoding="utf-8")


def anchors(page):
    headings = re.findall(r"^#+ (.*)", read(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


async def test_the_api_guide_runs_from_top_to_bottom(product):
    examples = re.findall(r"```(\w*)\n(.*?)```", read("docs/api.md"), re.DOTALL)
    assert {language for language, _ in examples} == {"python"}, "any other example would not be run"
    program = "\n".join(code for _, code in examples)
    env = environment({"GIEOK_URL": product.url, "GIEOK_ADMIN_KEY": ADMIN_KEY, "NO_PROXY": "127.0.0.1"})
    process = await asyncio.create_subprocess_exec(sys.executable, "-c", program, env=env)
    assert await process.wait() == 0
    assert "Nabi" in product.fake.memory_calls[0].text


@pytest.mark.parametrize("service", Service)
def test_every_setting_is_in_the_reference(service):
    assert settings_of(service).keys() - re.findall(r"`(\w+)`", read("docs/configuration.md")) == set()


def test_every_variable_that_the_manual_names_is_read_somewhere():
    code = [path for top in ("libs", "services", "tests") for path in ROOT.glob(f"{top}/**/*.py")]
    real = {password_variable(service) for service in Service}.union(*map(settings_of, Service))
    real.update(re.findall(r'"(GIEOK_\w+)"', "".join(map(read, code))))
    named = set(re.findall(r"GIEOK_\w+", "".join(map(read, PAGES))))
    assert {name for name in named - real if not name.startswith(KEY_PREFIX)} == set()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_file_and_a_heading_that_exist(page):
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", read(page)):
        target = page.parent / name if name else page
        assert target.exists(), name
        assert not anchor or anchor in anchors(target), f"{name}#{anchor}"
