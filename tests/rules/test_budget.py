"""A story of any length is told whole, within the budget, for few calls."""

from datetime import UTC, datetime
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gieok_contracts.memory import Revision
from gieok_contracts.narrative import dependencies
from gieok_contracts.numbers import NOTHING, Numbers
from gieok_gateway.memory.core import core_memory, core_tokens
from gieok_gateway.memory.selection import shares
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
            assert 30 < sum(each.kind == "fact" for each in shown) <= 100
    retold = sum(block.kind in ("episode", "arc") for block in memory.blocks)
    assert 200 + 20 < retold < 0.15 * 2_000


def test_no_stretch_is_told_twice_and_a_longer_one_gets_more_room():
    *_, memory = story(119, Random(2))
    core = core_memory(memory, UTC, 4_000)
    assert not core.keys & memory.parents.keys()
    lines = core.text.partition("## The story so far\n")[2].splitlines()
    told = [
        memory.by_key[each.key].kind
        for each in memory.blocks
        if each.revision.turns and each.key in core.keys
    ]
    assert told == ["arc", "episode", *["detail"] * 9]
    assert len(lines[0]) > len(lines[1]) > max(map(len, lines[2:]))


def eventful(windows):
    """Each Korean window has seven facts, two promises and, every other time, a major turning point."""
    batches, random = [], Random(3)
    for number in range(1, windows + 1):
        told = [("fact", random.choice([3, 4, 6, 6, 7, 8, 8, 9, 10]), {}) for _ in range(7)]
        told += [("promise", None, {"status": "pending"})] * 2
        told += [("turning_point", 8, {"title": "천둥 밤 화해"})] * (number % 2)
        told += [("fact", 9, {"unknown_to": "character"}), ("fact", 10, {})] * (number == 2)
        made = [
            revision(
                number,
                kind,
                f"{kind}:{number}_{at}",
                "나" * 35,
                importance=rank,
                position=10 * number,
                **more,
            )
            for at, (kind, rank, more) in enumerate(told)
        ]
        batches.append(batch(number, made))
    return TimelineMemory().advanced(EVERYTHING, batches)


@pytest.mark.parametrize(
    ("fields", "windows", "stays"),
    [({}, 20, True), ({}, 21, False), ({"importance": 9}, 21, True), ({"unknown_to": "character"}, 21, True)],
)
def test_a_passing_fact_leaves_after_100_turns_of_its_own_timeline_unless_vital_or_secret(
    fields, windows, stays
):
    # Forks have used the positions in between.
    numbers = range(1, 1_000 * windows + 2, 1_000)
    details = [batch(each, [revision(each, "detail", f"detail:{each}", "Hm", turns=5)]) for each in numbers]
    details[0].revisions.append(revision(1, "fact", "fact:a", "A sprain", when="two weeks", **fields))
    assert ("fact:a" in core_memory(TimelineMemory().advanced(EVERYTHING, details), UTC, 4_000).keys) == stays


def test_the_first_vital_facts_and_every_major_turning_point_outlast_2000_turns():
    memory = eventful(400)
    core = core_memory(memory, UTC, 4_000)
    early = {
        each.key
        for each in memory.blocks
        if each.kind == "fact" and each.position <= 20 and each.importance >= 9
    }
    points = {each.key for each in memory.blocks if each.kind == "turning_point"}
    assert (len(points), early | points <= core.keys, core.tokens <= core_tokens(4_000)) == (200, True, True)
    shown = [memory.by_key[key] for key in core.keys]
    assert min(each.importance for each in shown if each.kind == "fact") >= 9
    assert min(each.position for each in shown if each.kind == "promise") > 3_800


@given(st.lists(st.tuples(st.integers(0, 500), st.integers(1, 30)), max_size=8), st.integers(0, 2_000))
def test_shares_waste_nothing_and_give_each_at_least_its_due(asked, total):
    needs, weights = [need for need, _ in asked], [weight for _, weight in asked]
    given = shares(needs, weights, total)
    assert sum(given) == min(total, sum(needs)) or total - len(asked) <= sum(given) <= total
    assert all(
        min(need, total * weight // sum(weights)) <= got <= need
        for (need, weight), got in zip(asked, given, strict=True)
    )


@given(st.lists(st.integers(1, 9_000), min_size=3, max_size=30), st.integers(1, 8_000))
def test_the_users_previous_message_is_in_the_prompt_however_long_the_chat_writes(sizes, new):
    messages = [
        Message(("user", "assistant")[(len(sizes) - n) % 2], "가" * size, position=n, number=n + 1)
        for n, size in enumerate([*sizes, new])
    ]
    recent = history.choose(messages[::-1], [], EVERYTHING, 10_000).recent
    assert [each.id for each in recent[-3:]] == [each.id for each in messages[-3:]]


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

    assert [each.id for each in chosen.recent] == [each.id for each in messages[-len(chosen.recent) :]]
    assert chosen.recent[:-2] == messages[-len(chosen.recent) : -2]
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
