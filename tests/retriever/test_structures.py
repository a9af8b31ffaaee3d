"""The arrays in memory, against the plain definitions that they stand for."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pgvector import HalfVector

from gieok_contracts.blocks import resolve
from gieok_contracts.memory import Revision
from gieok_contracts.numbers import Numbers
from gieok_retriever.arrays import isin_numbers, top_k, unit
from gieok_retriever.index.keywords import NOVEL_AFTER, KeywordIndex
from gieok_retriever.index.memory import MemoryIndex
from gieok_retriever.index.vectors import VectorIndex
from gieok_runtime.ids import new_id

DOCUMENTS = st.lists(st.lists(st.sampled_from([0, 2, 3, 4, 2**32 - 2]), max_size=5), max_size=12)


def keywords_of(*parts):
    keywords = KeywordIndex()
    for part in parts:
        keywords = keywords.plus([np.array(document, "<u4").tobytes() for document in part])
    return keywords


@given(DOCUMENTS, st.data())
def test_documents_added_in_parts_and_hidden_in_part_score_as_the_visible_ones_alone(documents, data):
    cut = data.draw(st.integers(0, len(documents)))
    visible = data.draw(st.permutations(range(len(documents))))[: data.draw(st.integers(0, len(documents)))]
    wanted, places = np.array([2, 3, 9, 2**32 - 2], np.uint32), np.arange(len(visible))
    whole, alone = (
        keywords_of(documents[:cut], documents[cut:]),
        keywords_of([documents[row] for row in visible]),
    )
    found, expected = whole.find(wanted, np.array(visible, int)), alone.find(wanted, places)
    assert found.frequency.tolist() == [sum(term in documents[row] for row in visible) for term in wanted]
    weights = np.array([1, 3, 9, 27], np.float32)
    assert np.array_equal(found.sums(weights, len(places)), expected.sums(weights, len(places)))
    assert np.array_equal(
        whole.novel_words(places, np.array(visible, int)), alone.novel_words(places, places)
    )


def test_a_word_is_fresh_again_after_a_long_silence():
    keywords = keywords_of([[2, 4], [2], *[[]] * NOVEL_AFTER, [2, 3]])
    assert keywords.novel_words(np.array([0, 1, NOVEL_AFTER + 2]), np.arange(NOVEL_AFTER + 3)).tolist() == [
        2,
        0,
        1,
    ]


def test_the_scan_of_bytes_agrees_with_exact_cosines():
    vectors = unit(np.random.default_rng(0).normal(size=(700, 384)).astype(np.float32))
    held = VectorIndex()
    for part in np.split(np.arange(700), [2, 4, 600]):
        held = held.plus(part.tolist(), [HalfVector(vector).to_binary() for vector in vectors[part]])
    assert held.cosines(vectors[5]) == pytest.approx(vectors @ vectors[5], abs=0.003)
    assert held.take(np.array([699, -1, 3]), 384) == pytest.approx(
        vectors[[699, 0, 3]] * [[1], [0], [1]], abs=0.002
    )


@given(st.lists(st.integers(0, 9)))
def test_a_key_gets_the_vector_that_came_last(keys):
    held = VectorIndex().plus(keys, [HalfVector([1, 0]).to_binary()] * len(keys))
    last = {key: index for index, key in enumerate(keys)}
    assert held.locate(np.arange(-1, 11)).tolist() == [last.get(key, -1) for key in range(-1, 11)]


@given(st.sets(st.integers(0, 30)))
def test_membership_is_that_of_the_set(numbers):
    assert set(np.flatnonzero(isin_numbers(np.arange(32), Numbers.of(numbers)))) == numbers


@given(st.lists(st.integers(0, 5)), st.integers(0, 9))
def test_the_best_come_first_and_the_later_of_equals(scores, count):
    expected = sorted(range(len(scores)), key=lambda place: (-scores[place], -place))[:count]
    assert top_k(np.array(scores, np.float32), count).tolist() == expected


BLOCKS = st.lists(
    st.tuples(st.sampled_from("abc"), st.booleans()), max_size=3, unique_by=lambda each: each[0]
)
STEPS = st.lists(st.tuples(st.integers(1, 6), BLOCKS, st.sets(st.integers(1, 6), max_size=1)), max_size=10)


def batch_row(number, blocks):
    sources = Numbers.of([number])
    revisions = [
        Revision(
            id=new_id(),
            batch=number,
            key=key,
            kind="fact",
            position=number,
            sources=sources,
            text="…",
            retired=gone,
        )
        for key, gone in blocks
    ]
    terms = np.array([2], "<u4").tobytes()
    return number, sources, terms, [each.model_dump_json() for each in revisions], [terms] * len(blocks)


@given(STEPS)
def test_memory_that_is_extended_batch_by_batch_shows_what_a_fresh_look_would(steps):
    """Batches come late and in new editions, and each look is from a timeline that may lack one."""
    memory, editions = MemoryIndex(), {}
    for number, blocks, withdrawn in steps:
        editions[number] = batch_row(number, blocks)
        memory, live = memory.plus([editions[number]]), Numbers([(1, 7)]) - Numbers.of(withdrawn)
        visible = memory.visible(live)
        revisions = [Revision.model_validate_json(each) for row in editions.values() for each in row[3]]
        expected = [block.revision.id for block in resolve(revisions, live)]
        assert [memory.revisions[row].id for row in visible.rows] == expected
        assert set(visible.hidden) == set(memory.row_of) - set(expected)
        assert sorted(visible.tagged[:, 0]) == sorted(editions.keys() - withdrawn)
