"""Rules for which of a model's entries become revisions."""

from gieok_contracts.blocks import resolve_key
from gieok_contracts.events import ClaimedKey, StoryMessage, Summarize, SummaryStyle
from gieok_contracts.words import fingerprint
from gieok_writer.revisions.context import MemoryContext
from gieok_writer.summaries import entries
from gieok_writer.summaries.keys import with_earlier_keys
from gieok_writer.summaries.notes import WindowNotes
from gieok_writer.summaries.sources import with_sources
from tests.rules.test_budget import NOW, revision

SECRET = revision(1, "fact", "fact:spy", "Mina spies for the Customs House", unknown_to="character")
STYLE = SummaryStyle(
    user_name="Mina", character_name="Luna", time_zone="UTC", characters_per_turn=35, guideline=""
)


def written(said, claimed=(), **notes):
    """The revisions by key, for a window of one message in a story that has a secret."""
    message = StoryMessage(number=2, position=2, role="user", text=said, at=NOW)
    window = Summarize.model_construct(
        window=3, first_window=3, messages=[message], style=STYLE, claimed=claimed
    )
    context = MemoryContext(known=[resolve_key([SECRET])], taken={SECRET.key: SECRET.text})
    made = entries.revisions(window, WindowNotes.model_validate({"summary": "Hm", **notes}), context)
    return {
        each.key: each for each in with_sources(with_earlier_keys(made, window, context), window, context)
    }


def test_a_secret_comes_out_in_other_words_and_a_mere_copy_of_it_is_dropped():
    said, fact = "I am their informant. Customs pays me.", {"key": "spy", "text": SECRET.text}
    assert written(said, facts=[fact])["fact:spy"].unknown_to is None
    assert "fact:spy" not in written(said, facts=[fact | {"unknown_to": "character"}])


def test_a_fact_that_adds_gets_a_key_of_its_own_unless_it_is_the_relationship():
    facts = [
        {"key": key, "text": text, "adds": True}
        for key in ("aunt", "relationship")
        for text in ("Old", "New")
    ]
    made = {key: each.text for key, each in written("Hm", facts=facts).items() if each.kind == "fact"}
    assert made == {"fact:aunt": "Old", "fact:aunt_3_1": "New", "fact:relationship": "New"}


def test_a_later_summary_does_not_tell_a_known_secret():
    made = written("Hm", summary="They passed the Customs House. Mina spies for the Customs House.")
    assert made["detail:3"].text == "They passed the Customs House."


def test_a_claim_drops_its_own_fact_under_any_key_and_not_a_similar_one():
    said, text = "My older brother lives in Lisbon, and so does my sister", "Her older {} lives in Lisbon"
    claimed = [ClaimedKey(key="fact:home", words=sorted(fingerprint(text.format("brother"))))]
    for who, is_kept in (("brother", False), ("sister", True)):
        assert ("fact:a" in written(said, claimed, facts=[{"key": "a", "text": text.format(who)}])) == is_kept


def test_none_is_an_answer_only_for_what_is_carried():
    assert written("Hm", scene={"place": "none", "carried": "none"})["scene:now"].text == "🎒 none"
