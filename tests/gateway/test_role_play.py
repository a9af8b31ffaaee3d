"""What a story needs remembered: its scene, the user's directions, secrets, and promises that stand."""

import re

import pytest

from tests.support.scribe import tagged

REAL_DATE = re.compile(r"\d{4}-\d\d-\d\d")


@pytest.fixture
def tell(product, chat):
    async def tell(said="Hm", **notes):
        """Adds a window of which the model writes these notes. Returns the id of its first message."""
        product.fake.structured = lambda _call: {"summary": "They talked.", **notes}
        first, *_ = await chat.load(said, turns=5)
        await chat.settled()
        return first

    return tell


def section(product, heading):
    return product.fake.replies[-1].system.partition(heading)[2].partition("\n\n")[0]


async def test_the_scene_moves_with_the_story_and_a_rewind_restores_it(product, chat, tell):
    await tell(
        "My umbrella is yellow",
        scene={"own_calendar": True, "date": "Thaw 3", "place": "deck", "carried": "compass"},
    )
    last = (await chat.messages())[-1]["id"]
    await tell(
        scene={"place": "cabin"},
        promises=[{"key": "a", "text": "Sail", "when": "Thaw 9", "due": "2027-03-09"}],
    )
    assert await chat.remembered("scene") == ["📅 Thaw 3 | 📍 cabin | 🎒 compass"]
    assert not REAL_DATE.search(product.fake.memory_calls[-1].lines[-1][1])
    for _ in range(3):
        await tell()
    await chat.say("What colour is my umbrella?")
    assert ("yellow" in product.prompt, "[pending, Thaw 9] Sail" in product.prompt) == (True, True)
    assert not REAL_DATE.search(product.prompt)
    await chat.rewind(last)
    assert await chat.remembered("scene") == ["📅 Thaw 3 | 📍 deck | 🎒 compass"]


async def test_a_scene_that_is_added_by_hand_takes_the_place_of_the_one_there_is(user, chat, tell):
    await tell(scene={"place": "deck"})
    await user.post(f"{chat.path}/memory/blocks", {"kind": "scene", "text": "In the hold"})
    assert await chat.remembered("scene") == ["In the hold"]


async def test_a_direction_stands_until_it_is_withdrawn(product, chat, tell):
    await tell(directions=[{"key": "gore", "text": "No gore"}, {"key": "person", "text": "Third person"}])
    await tell(ended_directions=["person"])
    await chat.say("Go on")
    assert section(product, "standing requests, out of character\n") == "- No gore"


async def test_what_the_character_does_not_know_is_not_its_memory(product, chat, tell):
    secret = {"key": "spy", "text": "하은 spies for the Customs House", "importance": 10}
    await tell(
        "*I spy for the Customs House.*",
        summary="They met. She spies for the Customs House.",
        facts=[
            secret | {"unknown_to": "character"},
            {"key": "deed", "text": "The ship is pledged", "unknown_to": "user"},
        ],
    )
    await tell("*The Customs House pays me.*", facts=[secret | {"unknown_to": "character"}])
    await tell("*She must never learn of the spies of the Customs House.*")
    for _ in range(2):
        await tell()
    await chat.say("Who spies for the Customs House?")
    system, last = product.fake.replies[-1].system, product.fake.replies[-1].lines[-1][1]
    assert (system.count("Customs"), last.count("Customs")) == (1, 1)
    assert "Customs" in section(product, "# Unknown to your character")
    assert section(product, "## Facts\n") == "- [the user does not know] The ship is pledged"
    await tell("I confess: 하은 spies for the Customs House", facts=[secret])
    await chat.say("Well?")
    assert ("Customs" in section(product, "## Facts"), "# Unknown to" in product.prompt) == (True, False)


async def test_a_standing_promise_outlasts_being_kept_and_another_can_lapse(product, chat, tell):
    rain = {"key": "rain", "text": "A lift home", "when": "whenever it rains", "status": "standing"}
    await tell(
        promises=[rain, {"key": "tea", "text": "Buy tea"}],
        facts=[{"key": "a", "text": "A sprain", "until": "two weeks"}],
    )
    await tell(settled_promises=[{"key": "rain", "status": "kept"}, {"key": "tea", "status": "lapsed"}])
    await chat.say("Go on")
    assert (
        section(product, "## Promises\n") == "- [standing, whenever it rains] A lift home\n- [lapsed] Buy tea"
    )
    assert section(product, "## Facts\n") == "- [temporary: two weeks] A sprain"


async def test_the_form_of_address_in_company_outlasts_a_change_of_the_other(product, chat, tell):
    await tell(
        speech=[{"key": "calls", "text": "Kai"}, {"key": "calls", "text": "Director", "in_company": True}]
    )
    await tell(speech=[{"key": "calls", "text": "Darling"}])
    await chat.say("Go on")
    assert section(product, "speak to each other\n").splitlines() == [
        "- [in front of others] Director",
        "- [when alone] Darling (earlier: Kai)",
    ]


async def test_a_new_detail_under_an_old_key_erases_nothing(product, chat, tell):
    await tell(
        "My brother is a pilot",
        facts=[{"key": "brother", "text": "Her brother is a pilot"}, {"key": "tea", "text": "Likes tea"}],
    )
    await tell(
        "My brother lives in Lisbon",
        facts=[{"key": "brother", "text": "Her brother lives in Lisbon", "adds": True}],
    )
    assert await chat.remembered() == ["Her brother is a pilot", "Her brother lives in Lisbon", "Likes tea"]
    call = product.fake.memory_calls[-1]
    assert (tagged(call, "keys"), tagged(call, "known")) == (
        "fact:brother\nfact:tea",
        "fact:brother = Her brother is a pilot",
    )


async def test_a_turning_point_moves_affinity_and_a_rewind_moves_it_back(chat, tell):
    def point(level):
        return [{"key": "turn", "text": "It changed", "affinity_level": level}]

    await tell(turning_points=point(5), affinity_change=3)
    last = (await chat.messages())[-1]["id"]
    await tell(turning_points=point(1))
    assert (await chat.memory())["affinity"] == {"score": 19, "level": 1}
    await chat.rewind(last)
    assert (await chat.memory())["affinity"] == {"score": 80, "level": 5}


@pytest.mark.parametrize("off", ["affinity", "real_clock"])
async def test_affinity_and_the_real_clock_are_each_switched_off_for_a_character(
    product, user, chat, tell, off
):
    await user.patch(f"/v1/characters/{chat.character_id}/settings", {off: False})
    await tell()
    await chat.say("Go on")
    shown = {
        "affinity": "How you feel" in product.prompt,
        "real_clock": bool(REAL_DATE.search(product.prompt)),
    }
    assert [name for name in shown if not shown[name]] == [off]
    assert (await chat.memory())["affinity_on"] == shown["affinity"]
    assert bool(REAL_DATE.search(tagged(product.fake.memory_calls[-1], "chat"))) == shown["real_clock"]
