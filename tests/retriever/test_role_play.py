"""What a role-player's post brings back, from a story of long posts with status blocks."""

import pytest

from tests.retriever.chats import SCENERY, filler, panel
from tests.retriever.harness import Tale

FACTS = {
    "en": ("My brother keeps bees on the roof of the chapel.", "Where does my brother keep his bees?"),
    "ko": ("우리 삼촌은 성당 옥상에서 꿀벌을 키워.", "우리 삼촌이 꿀벌 어디서 키운다고 했지?"),
}
STYLES = {
    "speech": "*{0} {1}* {cue} *{2}*",
    "novel": '{0} "{cue}" {1} {2}',
    "thought": '*{0} {cue} {1}* "Hm."',
    "unmarked": "{0} {1} {cue} {2}",
    "aside": "*{0} {1}* (OOC: {cue})",
    "panel": "*{0}*\n[OOC: {cue} | keep it short]",
    "long": "*{0} {1} {2}*\n\n" * 25 + '"{cue}"' + "\n\n*{2} {1} {0}*" * 25,
}


def quoted(texts, hit):
    return [texts[hit.number - 1][start:end] for start, end in hit.passages]


@pytest.fixture(scope="module")
async def story(retriever):
    tale = Tale(retriever)
    tale.texts = []
    for language, (fact, _) in FACTS.items():
        post = " ".join([*filler(language, 40, 1), fact, *filler(language, 40, 2)])
        tale.texts += [*filler(language, 20), post, *filler(language, 21, 3)]
    await tale.say(*tale.texts)
    await tale.settle()
    return tale


@pytest.mark.parametrize("language", FACTS)
@pytest.mark.parametrize("style", STYLES)
async def test_a_cue_anywhere_in_a_post_finds_its_passage_in_a_long_message(story, language, style):
    fact, cue = FACTS[language]
    first = (await story.recall(STYLES[style].format(*SCENERY[language], cue=cue))).messages[0]
    assert first.relevant
    assert fact in quoted(story.texts, first)[0]
    assert len(quoted(story.texts, first)[0]) < len(story.texts[first.number - 1]) / 2


@pytest.mark.parametrize("language", FACTS)
@pytest.mark.parametrize("marks", ["*{}*", "{}"])
async def test_stage_directions_without_a_cue_pass_nothing(story, language, marks):
    assert await story.passed(marks.format(" ".join(SCENERY[language]))) == []


async def test_an_action_brings_the_one_passage_that_it_echoes(story):
    response = await story.recall("*I climb to the chapel roof and listen to the bees.*")
    [hit] = [each for each in response.messages if each.relevant]
    assert (hit.number, len(hit.passages), hit.partner) == (21, 1, None)


async def test_two_cues_in_one_post_both_count(story):
    post = f'"{FACTS["en"][1]}" *{SCENERY["en"][0]}* "{FACTS["ko"][1]}"'
    assert set((await story.passed(post))[:2]) == {21, 63}


@pytest.mark.parametrize("style", ["brackets", "details", "table", "thought"])
async def test_boilerplate_is_neither_searched_nor_quoted_unless_it_is_asked_about(tale, style):
    texts = [f"{text}\n\n{panel(style, at)}" if at % 2 else text for at, text in enumerate(filler("en", 30))]
    texts[9] = f"I was born in a lighthouse.\n\n{panel(style, 9)}"
    await tale.say(*texts)
    await tale.settle()
    hits = (await tale.recall("What did you tell me about the lighthouse?")).messages
    assert quoted(texts, hits[0]) == ["I was born in a lighthouse."]
    assert not any("Affection" in each for hit in hits for each in quoted(texts, hit))
    assert not await tale.passed("Nice location, huh?")
    question = (
        f"What {'were your inner thoughts' if style == 'thought' else 'was your affection'} in the orchard?"
    )
    asked = (await tale.recall(question)).messages[0]
    assert (asked.number, asked.relevant) == (26, True)
    assert "35" in quoted(texts, asked)[0]


async def test_a_panel_that_occurs_once_is_part_of_the_story(tale):
    texts = [f"{text}\n{panel('fence', at)}" for at, text in enumerate(filler("en", 20))]
    texts[7] = "She unfolds the note.\n```\nPassword: marzipan\n```"
    await tale.say(*texts)
    await tale.settle()
    assert "marzipan" in quoted(texts, (await tale.recall("What was the password?")).messages[0])[0]


async def test_a_fact_is_a_key_to_its_message_while_its_window_is_intact(tale):
    window = await tale.say(*filler("en", 8), "Shellfish makes my throat swell.", *filler("en", 9, 1))
    await tale.say(*filler("en", 60, 2), *(f"The {each} was a menu of sorts." for each in ("quiz", "map")))
    query = "*I open the menu and point at the paella.*"
    await tale.settle()
    assert 9 not in await tale.passed(query)
    fact = {"text": "Shellfish makes Sam's throat swell.", "matters_when": "restaurant, menu, paella"}
    await tale.remember(window, fact)
    await tale.settle()
    assert await tale.passed(query) == [9]
    tale.retract(window[0])
    assert 9 not in await tale.passed(query)


async def test_a_message_from_before_passages_is_cut_when_its_story_is_indexed_again(tale, deployment):
    fact, cue = FACTS["en"]
    texts = [*filler("en", 10), " ".join([*filler("en", 60), fact])]
    await tale.say(*texts)
    await tale.settle()
    async with tale.retriever.runtime.database.transaction() as db:
        for change in (
            "DELETE FROM vectors WHERE story_id = $1",
            "UPDATE messages SET passages = NULL WHERE story_id = $1",
        ):
            await db.execute(change, tale.ids["story_id"])
    assert quoted(texts, (await tale.recall(cue)).messages[0]) == [texts[-1]]
    await deployment.fetch(
        "UPDATE retriever.stories SET waiting = stored, backlog = 11 WHERE story_id = $1",
        tale.ids["story_id"],
    )
    await tale.settle()
    hits = (await tale.recall(cue)).messages
    assert quoted(texts, hits[0])[0].endswith(fact)
    assert "".join(sorted(quoted(texts, hits[0]), key=texts[-1].index)).count(fact) == 1
    assert len(quoted(texts, hits[0])[0]) < 500
