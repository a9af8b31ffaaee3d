import pytest
from hypothesis import given
from hypothesis import strategies as st

from gieok_contracts.words import MASK, contributing, fingerprint, masked, of_names, stating

texts = st.text("ab s가나를猫1_.'\n", max_size=40)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("She lives with cats", "living, cat"),
        ("호두를 먹으면", "호두는 먹으니까"),
        ("ALLERGY", "allergic"),
        ("빚이 나이", "빚 나이가"),
    ],
)
def test_a_word_is_the_same_in_its_other_forms(one, other):
    assert fingerprint(one) == fingerprint(other) != frozenset()


def test_a_korean_name_counts_without_its_family_name():
    assert fingerprint("하린은") <= of_names("서하린")


@given(texts, texts)
def test_masking_takes_out_the_struck_words_and_no_others(text, struck):
    assert fingerprint(masked(text, fingerprint(struck))) == fingerprint(text) - fingerprint(struck)


def test_neighbouring_words_share_a_mask():
    assert masked("My cat Mochi naps in Busan.", fingerprint("cat mochi")) == f"My {MASK} naps in Busan."


def test_the_messages_that_state_a_text_have_most_of_its_words_or_come_closest():
    said = {
        1: fingerprint("my brother flies"),
        2: fingerprint("nice weather"),
        3: fingerprint("a pilot brother"),
    }
    assert list(stating(said, fingerprint("Her brother is a pilot"))) == [3]
    assert list(stating(said, fingerprint("Her brother lives in Lisbon"))) == [1, 3]
    assert not stating(said, fingerprint("Likes tea"))
    assert list(contributing(said, fingerprint("Her brother is a nice pilot"))) == [2, 3]
