"""A story of any length is told whole, within the budget, for few calls."""

from datetime import UTC, datetime
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gieok_contracts.memory import Revision
from gieok_contracts.narrative import dependencies
from gieok_contracts.numbers import NOTHING, Numbers
from gieok_gateway.memory.core import core_memory
from gieok_gateway.memory.state import StoredBatch, TimelineMemory
from gieok_gateway.story.messages import Message
from gieok_gateway.turns import history
from gieok_models.excerpts import clip, fair_share
from gieok_models.tokens import estimate_tokens
from gieok_runtime.ids import new_id
from gieok_writer.summaries import compression

NOW = datetime(2027, 1, 4, tzinfo=UTC)
EVERYTHING = Numbers([(1, 10**6)])


def revision(number, kind, key, text, sources=None, **fields):
    sources = sources or Numbers.of([number])
    return Revision(
        id=new_id(),
        batch=number,
        key=key,
        kind=kind,
        sources=sources,
        text=text,
        **{"position": number, **fields},
    )


def batch(number, revisions):
    return StoredBatch(number, NOTHING, number, NOW, 0, revisions)


def story(windows, random):
    """The memory after each window of five Korean turns, compressed as the writer would."""
    memory, loose = TimelineMemory(), []
    for number in range(1, windows + 1):
        revisions = [
            revision(
                number, "detail", f"detail:{number}", "가" * 175, turns=5, importance=random.randint(1, 10)
            )
        ]
        for kind in random.choices(["fact", "fact", "promise", "turning_point"], k=2):
            status = "pending" if kind == "promise" else None
            revisions.append(
                revision(
                    number,
                    kind,
                    f"{kind}:{number}",
                    "나" * 15,
                    importance=random.randint(1, 10),
                    status=status,
                )
            )
        loose += TimelineMemory().advanced(EVERYTHING, [batch(number, revisions[:1])]).blocks
        while due := compression.next_rollup(loose, None):
            kind, children = due
            told = {"position": children[-1].position, "turns": compression.turns(children)}
            sources = Numbers.union(map(dependencies, children))
            revisions.append(
                revision(number, kind, f"{kind}:{number}_{len(revisions)}", "다" * 300, sources, **told)
            )
            loose = [each for each in loose if each not in children]
            loose += TimelineMemory().advanced(EVERYTHING, [batch(number, revisions[-1:])]).blocks
            loose.sort(key=lambda each: each.position)
        yield (memory := memory.advanced(EVERYTHING, [batch(number, revisions)]))


def test_memory_stays_within_its_budget_and_tells_every_stretch_up_to_10000_turns():
    for number, memory in enumerate(story(2_000, Random(1)), start=1):
        if number % 199 == 0 or number > 1_997:
            core = core_memory(memory, UTC, 4_000)
            shown = [memory.by_key[key] for key in core.keys]
            assert core.tokens <= 3_400
            assert Numbers.union(each.sources for each in shown if each.revision.turns) == Numbers(
                [(1, number + 1)]
            )
            assert 50 < sum(each.kind == "fact" for each in shown) <= 100
    retold = sum(block.kind in ("episode", "arc") for block in memory.blocks)
    assert 200 + 20 < retold < 0.15 * 2_000


def test_with_room_to_spare_important_details_outlast_their_episode():
    *_, memory = story(12, Random(2))
    retold = [each for each in memory.blocks if each.kind == "detail" and each.key in memory.parents]
    shown = core_memory(memory, UTC, 4_000).keys
    assert {each.importance >= 8 for each in retold if each.key in shown} == {True}
    assert {each.importance >= 8 for each in retold if each.key not in shown} == {False}


@pytest.mark.parametrize("seed", range(20))
def test_memory_built_step_by_step_equals_memory_built_at_once(seed):
    random, live, memory, batches = Random(seed), NOTHING, TimelineMemory(), {}
    for number in range(1, 40):
        live |= Numbers.of([number])
        arriving = random.randint(1, number)  # a new batch, a late one, or another edition
        keys = random.sample("abcde", 2)
        batches[arriving] = batch(
            arriving, [revision(arriving, "fact", key, f"{key}{number}") for key in keys]
        )
        live -= Numbers.of(random.sample(range(1, number + 1), random.random() < 0.3))
        memory, whole = (
            memory.advanced(live, [batches[arriving]]),
            TimelineMemory().advanced(live, list(batches.values())),
        )
        assert ([each.text for each in memory.blocks], memory.covered) == (
            [each.text for each in whole.blocks],
            whole.covered,
        )


@given(
    st.lists(st.tuples(st.integers(1, 3_000), st.booleans()), min_size=1, max_size=60),
    st.integers(1_000, 9_000),
)
def test_messages_that_no_summary_covers_go_before_those_that_one_does(sizes, budget):
    messages = [
        Message("user", "가" * size, position=n, number=n) for n, (size, _) in enumerate(sizes, start=1)
    ]
    covered = Numbers.of(n for n, (_, summarized) in enumerate(sizes[:-2], start=1) if summarized)
    chosen = history.choose(messages[::-1], [], covered, budget)

    def cost(some):
        return sum(len(each.text) + history.LINE_TOKENS for each in some)

    assert chosen.recent == messages[-len(chosen.recent) :]
    assert len(chosen.numbers) == 1 or cost([*chosen.recent, *chosen.earlier]) <= budget
    if cost(untold := [each for each in messages if each.number not in covered]) <= budget:
        assert all(each.number in chosen.numbers for each in untold)


@given(st.text("가나 ab.\n", max_size=300).filter(str.strip), st.integers(3, 80))
def test_a_clipped_text_fits(text, tokens):
    assert estimate_tokens(clip(text, tokens)) <= tokens


@given(st.lists(st.integers(0, 50), min_size=1), st.integers(0, 300))
def test_a_fair_share_is_the_highest_cap_that_fits(sizes, total):
    cap = fair_share(sizes, total)
    assert sum(min(size, cap) for size in sizes) <= total
    assert cap == max(sizes) or sum(min(size, cap + 1) for size in sizes) > total
