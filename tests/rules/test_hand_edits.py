"""Rules for what a hand edit strikes, follows and pairs."""

import pytest

from gieok_contracts.blocks import resolve_key
from gieok_contracts.numbers import Numbers
from gieok_contracts.words import fingerprint, masked, of_names
from gieok_gateway.memory import changes, document
from gieok_gateway.memory.state import TimelineMemory
from gieok_gateway.memory.strikes import strike
from gieok_gateway.story.claims import Claim
from gieok_gateway.story.messages import Message
from tests.rules.test_budget import EVERYTHING, batch, revision

NAMES = of_names("Mina", "민준")


def fact(text, **fields):
    return revision(1, "fact", "fact:a", text, **fields)


@pytest.mark.parametrize(
    ("old", "wanted", "said", "read"),
    [
        (
            "Mina is allergic to nuts",
            "Mina is not allergic to nuts",
            "I'm allergic to nuts",
            "I'm […] to […]",
        ),
        ("Mina often eats nuts", "Mina never eats nuts", "I eat nuts", "I […]"),
        ("민준은 커피를 좋아한다.", "민준은 커피를 좋아하지 않는다.", "나 커피 좋아해.", "나 […]."),
        ("남동생은 김서준이다.", "남동생은 김서우다.", "내 남동생은 김서준이야.", "내 […]."),
        (
            "Her brother is Will.",
            "Her brother is Tom.",
            "My brother Will will come",
            "My brother […] will come",
        ),
        ("The cat is Mochi", "The cat is Nabi", "My cat Mochi likes tuna", "My cat […] likes tuna"),
        ("The cat is Mochi.", "The cat is Mochi, aged 3.", "My cat Mochi", "My cat Mochi"),
        ("The cat is Mochi", {"pinned": True}, "My cat Mochi", "My cat Mochi"),
        ("Mina is a spy", {"unknown_to": "character"}, "I am a spy", "I am a […]"),
        ("The cat is Mochi", None, "My cat Mochi likes tuna", "My […] Mochi likes tuna"),
        ("Mochi likes the tuna", None, "Mochi likes tuna", "Mochi likes tuna"),
        ("민준에게는 빚이 있다.", None, "나 빚 때문에 힘들어.", "나 […] 때문에 힘들어."),
    ],
    ids=range(12),
)
def test_what_a_model_reads_after_a_change_beside_a_neighbour(old, wanted, said, read):
    block = resolve_key([fact(old)])
    fields = {"text": wanted} if isinstance(wanted, str) else wanted
    (change,) = changes.edit(block, **fields) if fields else [changes.retirement(block)]
    made = strike(change, block, fingerprint(old) - NAMES, [fingerprint("Mochi likes tuna")])
    assert masked(said, made.struck) == read


@pytest.mark.parametrize(
    ("wording", "follows"),
    [
        ("Well, I work as a paramedic now", True),
        ("I'm a paramedic. Also, I got a cat", True),
        ("I work as a parmedic", True),
        ("I work as a teacher", False),
        ("Hello", False),
    ],
)
def test_a_claim_follows_a_message_until_it_says_something_else(wording, follows):
    about = fingerprint("works as a paramedic")
    claim = Claim("fact:job", Numbers.of([1]), Numbers.of([1]), about, about, deletes=True)
    old, new = Message("user", "I work as a paramedic", number=1), Message("user", wording, number=2)
    assert (2 in claim.extended(old, new).mutes) == follows


@pytest.mark.parametrize(
    ("old", "new", "unknown_to", "is_paired"),
    [
        ("Mina is a nurse", "Mina's mom is a nurse too", None, False),
        ("민준은 간호사다.", "민준은 고양이 알레르기가 있다.", None, False),
        ("Mina lives in Busan", "Mina lives in Seoul", None, True),
        ("Mina spies for the Customs House", "Secretly, Mina is a paid informant", "character", True),
    ],
    ids=range(4),
)
def test_a_shared_name_pairs_no_lines_and_a_reworded_secret_stays_one(old, new, unknown_to, is_paired):
    memory = TimelineMemory().advanced(EVERYTHING, [batch(1, [fact(old, unknown_to=unknown_to)])])
    written, *_ = document.changes_to(memory, f"# fact\n- {new}", NAMES)
    assert (written.key == "fact:a", written.unknown_to) == (is_paired, unknown_to)
