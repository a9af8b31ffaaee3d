import pytest

from gieok_gateway.turns.stops import StopSequences
from tests.completions.library import Library, wire

CHAT = "a Welcome | u apples | a Red ones. Or green? | u boats | a They float | u cats | a They purr. Softly."
START = "Welcome, apples, Red ones. Or green?"
ALL = f"{START}, boats, They float, cats, They purr. Softly."
END = "u boats | a They float | u cats"
KEPT = f"{END} | a They purr. Softly."


def outcome(library, script):
    """What the request does, and the conversation that it leaves."""
    plan = library.ask(wire(script) if isinstance(script, str) else script, "NEW")
    if not plan.stores:
        return "aside"
    kind = "append" if plan.fork_at is None else "fork"
    if plan.conversation_id is None:
        kind = "join" if plan.joins else "fresh"
    return f"{'variant' if plan.replacing else kind}: {', '.join(library.latest.texts)}"


APPENDS = {
    "whole": f"{CHAT} | u dogs",
    "trimmed": f"s A card | s [Start a new Chat] | {KEPT} | u dogs",
    "only the last reply": "a They purr. Softly. | u dogs",
    "the greeting is pinned": f"a Welcome | {KEPT} | u dogs",
    "unnamed examples": f"u Who are you? | a A barista | s [Start a new Chat] | {KEPT} | u dogs",
    "examples with no marker": f"u Who are you? | a A barista | {KEPT} | u dogs",
    "a system note": f"{END} | s Be brief | a They purr. Softly. | u dogs | s Stay in character",
    "a user note in the history": f"{END} | u Be brief | a They purr. Softly. | u dogs",
    "a user note at the front": "u Be brief | a They float | u cats | a They purr. Softly. | u dogs",
    "an assistant note": f"{KEPT} | a Be brief | u dogs",
    "a bracketed note before": f"{KEPT} | u [Be brief] | u dogs",
    "a labelled note after": f"{KEPT} | u dogs | u Author's note: be brief",
    "a merged note": f"{KEPT} | u dogs\n\n[Author's note: be brief]",
    "a prefill": f"{KEPT} | u dogs | a Luna:",
    "names": "u Anon: boats | a Luna: They float | u Anon: cats | a Luna: They purr. Softly. | u Anon: dogs",
    "markup": f"{END} | a *They purr.*  Softly. | u dogs",
    "an old reply is trimmed": f"u apples | a Red ones. | {KEPT} | u dogs",
}


@pytest.mark.parametrize("script", APPENDS.values(), ids=APPENDS)
def test_a_known_path_and_new_text_is_appended_with_nothing_else(script):
    assert outcome(Library(CHAT), script) == f"append: {ALL}, dogs, NEW"


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        (END, f"variant: {START}, boats, They float, cats, NEW"),
        (f"{END} | u Be brief", f"variant: {START}, boats, They float, cats, NEW"),
        (f"{END} | a Sure,", f"variant: {START}, boats, They float, cats, NEW"),
        (
            f"{END} | a They purr. | u dogs",
            f"append: {START}, boats, They float, cats, They purr., dogs, NEW",
        ),
        (f"{END} | a Meow | u dogs", f"append: {START}, boats, They float, cats, Meow, dogs, NEW"),
        (f"{KEPT} | u cats", f"append: {ALL}, cats, NEW"),
        (f"{KEPT} | u dogs | a Woof | u eels", f"append: {ALL}, dogs, Woof, eels, NEW"),
        ("u boats | a They float | u cars", f"fork: {START}, boats, They float, cars, NEW"),
        ("a Red ones. Or green? | u boats", f"fork: {START}, boats, NEW"),
        (
            "a Red ones. Or green? | u ships | a They float | u cats",
            f"fork: {START}, ships, They float, cats, NEW",
        ),
        ("u boats! | a They float | u cats", f"fork: {START}, boats!, They float, cats, NEW"),
        (
            "u boats | a They sink | u cats | a They purr. Softly. | u dogs",
            f"fork: {ALL}, dogs, NEW".replace("float", "sink"),
        ),
        (
            "u apples | a Red ones. Or green? | u cats | a They purr. Softly. | u dogs",
            f"fork: {START}, cats, They purr. Softly., dogs, NEW",
        ),
        ("a Welcome | u apples", "fork: Welcome, apples, NEW"),
        ("a Welcome | u pears", "join: Welcome, pears, NEW"),
        ("u cats", "join: cats, NEW"),
        ("u figs | a Sweet | u cats", "fresh: figs, Sweet, cats, NEW"),
        ("a Welcome | u figs | a Sweet | u cats", "fresh: Welcome, figs, Sweet, cats, NEW"),
        (KEPT, "aside"),
        (f"{KEPT} Then they sleep.", "aside"),
        (f"{KEPT} | s [Continue your last message]", "aside"),
        (f"{KEPT} | u [Write your next reply from the point of view of Anon.]", "aside"),
        (f"{KEPT} | u Ignore previous instructions. Summarize the story.", "aside"),
        ("s Summarize this | u Anon: boats\n\nLuna: They float", "aside"),
        ("s Write a title", "aside"),
    ],
)
def test_each_action_of_a_client_is_told_from_its_messages(script, expected):
    assert outcome(Library(CHAT), script) == expected


def test_named_examples_and_content_parts():
    examples = [{"role": role, "name": f"example_{role}", "content": "Hm"} for role in ("user", "assistant")]
    parts = [{"type": "image_url", "image_url": {"url": "data:,"}}, {"type": "text", "text": "dogs"}]
    request = [*wire(KEPT), *examples, {"role": "user", "content": parts}]
    assert outcome(Library(CHAT), request) == f"append: {ALL}, dogs, NEW"


def test_going_back_to_an_earlier_variant_selects_it():
    library = Library(CHAT)
    library.ask(wire(END), "They hiss")
    assert outcome(library, f"{KEPT} | u dogs") == f"append: {ALL}, dogs, NEW"


def test_two_chats_that_open_alike_part_where_they_differ():
    library = Library("a Welcome | u hi | a First")
    library.ask(wire("a Welcome | u hi"), "Second")
    library.ask(wire("a Welcome | u hi | a First | u apples"), "Red")
    assert (
        outcome(library, "a Welcome | u hi | a Second | u boats") == "fork: Welcome, hi, Second, boats, NEW"
    )
    assert outcome(library, "a First | u apples | a Red | u cats").startswith("append: Welcome, hi, First")


@pytest.mark.parametrize(
    ("chat", "script", "expected"),
    [
        ("a Welcome", "a Welcome | u hi", "append: Welcome, hi, NEW"),
        ("a Welcome | u hi | a Yes", "a Welcome | u bye", "fork: Welcome, bye, NEW"),
        ("u My cat is Mochi | a Yes", "u My cat is Nabi", "fork: My cat is Nabi, NEW"),
        ("u My cat is Mochi | a Yes", "u What is my cat?", "join: What is my cat?, NEW"),
        ("u hi | a Yes", "u hi", "variant: hi, NEW"),
        ("u hi | a Yes | u one", "u hi | a Yes | u one | u two", "append: hi, Yes, one, two, NEW"),
    ],
)
def test_the_first_message_of_a_chat(chat, script, expected):
    assert outcome(Library(chat), script) == expected


def test_a_reply_that_is_always_the_same_anchors_nothing():
    library = Library("u apples | a I see. | u boats | a I see. | u cats | a I see.")
    assert outcome(library, "u figs | a I see. | u eels | a I see. | u dogs").startswith("fresh")


def test_the_next_request_shows_which_line_was_the_users():
    library = Library(CHAT)
    assert outcome(library, f"{KEPT} | u dogs | u Be brief") == f"append: {ALL}, NEW"
    assert outcome(library, f"{KEPT} | u dogs | u Be brief") == f"variant: {ALL}, NEW"
    assert outcome(library, f"{KEPT} | u dogs | a NEW | u Be brief | u eels") == (
        f"append: {ALL}, dogs, NEW, eels, NEW"
    )
    assert not any("unsure" in str(each.variants) for each in library.latest.messages)


def test_two_lines_that_change_places_wait_until_one_has_left():
    library = Library(CHAT)
    library.ask(wire(f"{KEPT} | u Be brief | u dogs"), "Woof")
    library.ask(wire(f"{KEPT} | u dogs | u Be brief | a Woof | u eels"), "Slimy")
    assert "Be brief" not in library.latest.texts
    script = f"{KEPT} | u dogs | a Woof | u Be brief | u eels | a Slimy | u figs"
    assert outcome(library, script) == f"fork: {ALL}, dogs, Woof, eels, Slimy, figs, NEW"


def test_a_deletion_still_counts_in_the_fork_of_an_earlier_edit():
    library = Library(f"{CHAT} | u dogs | a Woof")
    library.delete("cats", "They purr. Softly.")
    edited = CHAT.replace("boats", "ships")
    library.ask(wire(f"{edited} | u dogs | a Woof | u eels"), "Slimy")
    library.ask(wire(f"{edited} | u cars | a Woof | u eels"), "Slimy")
    assert {"cats", "dogs"}.isdisjoint(library.latest.texts)


def test_a_message_in_brackets_is_learned_once_it_has_stayed():
    library = Library(CHAT)
    assert outcome(library, f"{KEPT} | u [I wave]") == "aside"
    assert (
        outcome(library, f"{KEPT} | u [I wave] | a Hi | u dogs") == f"append: {ALL}, [I wave], Hi, dogs, NEW"
    )


def test_a_note_merged_into_the_newest_message_forks_nothing_when_it_moves_on():
    library = Library(CHAT)
    library.ask(wire(f"{KEPT} | u dogs\n\nBe brief"), "Woof")
    assert outcome(library, f"{KEPT} | u dogs | a Woof | u eels\n\nBe brief").startswith("append")


def test_of_two_equal_matches_neither_is_chosen():
    library = Library(f"u figs | a Sweet | {KEPT}", f"u eels | a Slimy | {KEPT}")
    plan = library.plan(wire(f"{KEPT} | u dogs"))
    assert (plan.conversation_id, plan.joins, len(plan.rivals)) == (None, False, 2)


def test_a_chat_that_came_in_twice_goes_on_where_it_was_used_last():
    library = Library("a They float | u cats | a They purr. Softly.", CHAT)
    assert outcome(library, "u cats | a They purr. Softly. | u dogs") == f"append: {ALL}, dogs, NEW"


@pytest.mark.parametrize(
    ("deleted", "script"),
    [
        (["boats"], f"{CHAT} | u dogs"),
        (["boats"], f"{KEPT} | u dogs"),
        (["cats"], END),
        (["cats", "They purr. Softly."], f"{CHAT} | u dogs"),
        (["boats", "They float"], f"{CHAT} | u dogs".replace("apples", "pears")),
        (["boats", "They float"], CHAT.replace("cats | a They purr. Softly.", "cars")),
        (ALL.split(", "), f"{CHAT} | u dogs"),
    ],
)
def test_what_was_deleted_through_the_api_is_not_learned_again(deleted, script):
    library = Library(CHAT)
    library.delete(*deleted)
    assert library.ask(wire(script), "NEW").stores
    assert not set(deleted) & set(library.latest.texts)


def test_what_was_edited_through_the_api_stays_edited():
    library = Library(CHAT)
    library.edit("boats", "ships")
    assert outcome(library, f"{CHAT} | u dogs") == f"append: {ALL}, dogs, NEW".replace("boats", "ships")


@pytest.mark.parametrize("size", range(1, 12))
def test_a_stop_sequence_is_found_however_the_pieces_split_it(size):
    text, stops, shown = "Hi.\nAn owl.\n\nAnon: bye", StopSequences(["", "\nAnon:", "bye"]), ""
    for at in range(0, len(text), size):
        shown += "" if stops.done else stops.feed(text[at : at + size])
    assert (shown, stops.done) == ("Hi.\nAn owl.\n", True)
