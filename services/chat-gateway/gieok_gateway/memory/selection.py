"""Chooses the blocks of core memory within a token budget. The others can still be recalled."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from math import sqrt

from gieok_contracts.memory import Block
from gieok_gateway.memory.priorities import Priorities
from gieok_models.excerpts import clip
from gieok_models.tokens import estimate_tokens

TITLES_SHARE = 0.6
"""Major turning points may take this share of what the first blocks leave, each in its shortest form."""
STORY_WEIGHT = 18
MIN_LINE_TOKENS, TITLE_TOKENS = 16, 12


@dataclass
class Selection:
    room: int
    lines: dict[str, str] = field(default_factory=dict)
    """Each chosen block's key maps to its line."""
    clipped: set[str] = field(default_factory=set)

    def extra(self, key: str, line: str) -> int:
        """Counts the tokens that this line takes beyond the one that its block has."""
        return cost(line) - (cost(self.lines[key]) if key in self.lines else 0)

    def put(self, key: str, line: str, *, clipped: bool) -> None:
        self.room -= self.extra(key, line)
        self.lines[key] = line
        (self.clipped.add if clipped else self.clipped.discard)(key)

    def fill(self, lines: Iterable[tuple[str, str]], tokens: int, *, clipped: bool = False) -> None:
        """Adds lines in order until one does not fit. One that could never fit is passed over."""
        floor = self.room - min(tokens, self.room)
        for key, line in lines:
            if self.extra(key, line) <= self.room - floor:
                self.put(key, line, clipped=clipped)
            elif 2 * cost(line) <= tokens:
                break


def cost(line: str) -> int:
    return estimate_tokens(line) + 1


def shares(needs: Sequence[int], weights: Sequence[float], total: int) -> list[int]:
    """Divides a total by weight. What one does not need goes to the others."""
    given, weight = [0] * len(needs), sum(weights)
    for index in sorted(range(len(needs)), key=lambda index: needs[index] / weights[index]):
        given[index] = min(needs[index], total, int(total * weights[index] / weight + 1e-9))
        total, weight = total - given[index], weight - weights[index]
    return given


def select(ranked: Priorities, render: Callable[[Block], str], budget: int) -> Selection:
    """Fills the budget: the first blocks, turning points as titles, each group's share, and the rest."""

    def lines(blocks: Iterable[Block]) -> list[tuple[str, str]]:
        return [(each.key, render(each)) for each in blocks]

    selection = Selection(budget)
    selection.fill(lines(ranked.first), budget)
    titles = (
        (each.key, f"- {clip(each.revision.title or each.text, TITLE_TOKENS)}") for each in ranked.major
    )
    selection.fill(titles, int(selection.room * TITLES_SHARE), clipped=True)

    groups, story = [lines(blocks) for _, blocks in ranked.groups], dict(lines(ranked.story))
    needs = [sum(max(selection.extra(*each), 0) for each in group) for group in (*groups, story.items())]
    weights = [*(weight for weight, _ in ranked.groups), STORY_WEIGHT]
    least = min(sum(min(cost(line), MIN_LINE_TOKENS) for line in story.values()), selection.room // 3)
    *allowed, _ = shares([*needs[:-1], needs[-1] - least], weights, selection.room - least)
    for group, tokens in zip(groups, allowed, strict=True):
        selection.fill(group, tokens)
    _add_story(ranked.story, story, selection)
    for group in groups:
        selection.fill(group, selection.room)
    if selection.room >= MIN_LINE_TOKENS:
        selection.fill(((each.key, render(each)) for each in ranked.optional), selection.room)
    return selection


def _add_story(story: Sequence[Block], lines: Mapping[str, str], selection: Selection) -> None:
    """Gives each part a line, which is the longer the more story it covers. The smallest parts go first."""
    parts, tokens = sorted(story, key=lambda each: (-_turns(each), -each.position)), selection.room
    if sum(min(cost(line), MIN_LINE_TOKENS) for line in lines.values()) > tokens:
        parts = parts[: tokens // MIN_LINE_TOKENS]
    least = [min(cost(lines[each.key]), MIN_LINE_TOKENS) for each in parts]
    needs = [cost(lines[each.key]) - base for each, base in zip(parts, least, strict=True)]
    more = shares(needs, [sqrt(_turns(each)) for each in parts], tokens - sum(least))
    for part, base, extra in zip(parts, least, more, strict=True):
        line = clip(lines[part.key], base + extra - 1)
        selection.put(part.key, line, clipped=line != lines[part.key])


def _turns(block: Block) -> int:
    """An imported summary knows only its messages."""
    return block.revision.turns or max(len(block.revision.sources) // 2, 1)
