"""Sorts blocks into the groups that share core memory, each in the order in which it fills its share."""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from datetime import date

from gieok_contracts.memory import NARRATIVE, Block, Kind
from gieok_models.tokens import estimate_tokens

MAX_FACTS, OLDEST_FACTS, FIRST_FACTS = 100, 15, 5
VITAL_IMPORTANCE, MAJOR_IMPORTANCE = 9, 7
"""A fact is vital from the first, and a turning point is major from the second."""
WORTH_PER_POINT = 1.5
"""A fact that is one point more important may be this many times as long."""
STALE_TURNS = 100
"""A promise or a passing fact is stale once this many turns have gone by without a word of it."""
URGENT_PROMISES = 5
"""This many of the newest pending promises come even before those that stand."""


@dataclass(frozen=True)
class Priorities:
    first: Sequence[Block]
    """These are the pins, and then the very oldest vital facts."""
    major: Sequence[Block]
    """These are the major turning points."""
    groups: Sequence[tuple[int, Sequence[Block]]]
    """Each group comes after the weight of its share."""
    story: Sequence[Block]
    """These summaries tell each stretch of the story once."""
    optional: Sequence[Block]
    """These come in only if there is room to spare."""


def priorities(blocks: Sequence[Block], retold: Container[str], today: date) -> Priorities:
    """`blocks` are in story order. `retold` has the keys of those that an episode or an arc covers."""
    horizon = _horizon(blocks)
    newest = [each for each in reversed(blocks) if not each.pinned]

    def of(*kinds: Kind) -> list[Block]:
        return [each for each in newest if each.kind in kinds]

    def is_stale(block: Block) -> bool:
        is_ahead = block.status == "pending" and block.due and block.due >= today
        return _passes(block) and not is_ahead and block.history[-1].position < horizon

    pinned = [each for each in blocks if each.pinned]
    facts = sorted((each for each in of("fact") if not is_stale(each)), key=_by_worth)
    vital = (each for each in facts if each.importance >= VITAL_IMPORTANCE and not each.when)
    oldest = {
        each.key: each for each in sorted(vital, key=lambda each: each.history[0].position)[:OLDEST_FACTS]
    }
    room = max(MAX_FACTS - len(oldest) - sum(each.kind == "fact" for each in pinned), 0)
    points = sorted(of("turning_point"), key=lambda each: (_by_importance(each), each.position))
    major = [each for each in points if each.importance >= MAJOR_IMPORTANCE]
    groups = [
        (12, [*of("scene"), *of("direction")]),
        (26, [*of("speech"), *sorted(of("profile"), key=lambda each: each.history[0].position)]),
        (18, list(oldest.values())),
        (24, [each for each in facts if each.key not in oldest][:room]),
        (14, _by_urgency([each for each in of("promise") if not is_stale(each)])),
        (8, major),
    ]
    minor = [each for each in of("turning_point") if each.importance < MAJOR_IMPORTANCE]
    story = [each for each in of(*NARRATIVE) if each.key not in retold]
    return Priorities(
        [*pinned, *list(oldest.values())[:FIRST_FACTS]],
        major,
        groups,
        story,
        [*minor, *filter(is_stale, of("promise"))],
    )


def _horizon(blocks: Sequence[Block]) -> int:
    """Returns the position before which things are stale. Forks share positions, so it counts turns."""
    turns = 0
    for detail in (each for each in reversed(blocks) if each.kind == "detail"):
        if (turns := turns + detail.revision.turns) > STALE_TURNS:
            return detail.position
    return 0


def _passes(block: Block) -> bool:
    """A vital fact stays until the model ends it. So does a secret, which recall would never bring back."""
    if block.kind == "promise":
        return block.status != "standing"
    lasts = block.edit or block.importance >= VITAL_IMPORTANCE or block.unknown_to == "character"
    return bool(block.when and not lasts)


def _by_importance(block: Block) -> tuple[bool, int]:
    """What the user wrote comes before what a model did."""
    return not block.revision.by_hand, -block.importance


def _by_worth(fact: Block) -> tuple[bool, float]:
    """Orders facts by importance for their size, since one long anecdote takes the room of four names."""
    return not fact.revision.by_hand, estimate_tokens(fact.text) / WORTH_PER_POINT**fact.importance


def _by_urgency(promises: Sequence[Block]) -> list[Block]:
    pending = [each for each in promises if each.status in (None, "pending")]
    standing = [each for each in reversed(promises) if each.status == "standing"]
    settled = [each for each in promises if each.status not in (None, "pending", "standing")]
    return [*pending[:URGENT_PROMISES], *standing, *pending[URGENT_PROMISES:], *settled]
