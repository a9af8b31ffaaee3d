"""The incremental index, against the plain definition that it stands for."""

from random import Random
from uuid import UUID

import pytest

from gieok_contracts.blocks import in_story_order, resolve
from gieok_contracts.memory import Revision
from gieok_contracts.numbers import NOTHING, Numbers
from gieok_contracts.revision_index import RevisionIndex

NUMBERS = 30


def edition(random, batch):
    """Makes up to three revisions, by the model or by hand, at positions that often tie."""
    by_hand = random.random() < 0.3
    return [
        Revision(
            id=UUID(int=random.getrandbits(128)),
            batch=batch,
            key=key,
            kind="promise",
            position=random.randrange(10),
            sources=Numbers.of([batch, *random.sample(range(NUMBERS), random.randrange(2))]),
            by_hand=by_hand,
            pinned=by_hand and random.random() < 0.3,
            anchor=Numbers.of(random.sample(range(NUMBERS), random.choice([0, 8]))) if by_hand else NOTHING,
            **random.choice(
                [{"text": f"text {random.random()}"}] * 3 + [{"retired": True}, {"status": "kept"}]
            ),
        )
        for key in random.sample("abcdef", random.randrange(4))
    ]


@pytest.mark.parametrize("seed", range(20))
def test_an_index_that_is_advanced_step_by_step_holds_what_resolving_everything_gives(seed):
    """Batches come late, in new editions and after their sources have left."""
    random, index, editions, live = Random(seed), RevisionIndex(), {}, Numbers([(0, NUMBERS)])
    for _ in range(40):
        arrived = {each: edition(random, each) for each in random.sample(range(NUMBERS), random.randrange(3))}
        editions |= arrived
        if random.random() < 0.3:
            live -= Numbers.of([random.randrange(NUMBERS)])
        before, blocks_before = index, dict(index.blocks)
        index = index.advanced(live, arrived)

        revisions = [each for batch in editions.values() for each in batch]
        assert in_story_order(index.blocks.values()) == resolve(revisions, live)
        visible = [each for each in revisions if each.sources <= live]
        assert {key: set(history) for key, history in index.histories.items()} == {
            key: {each for each in visible if each.key == key} for key in {each.key for each in visible}
        }
        assert before.blocks == blocks_before
        assert all(index.blocks.get(key) is before.blocks.get(key) for key in set("abcdef") - index.changed)
        assert index.depends_only_on(live)
        assert not any(index.depends_only_on(live - each.sources) for each in visible)
