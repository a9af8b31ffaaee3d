"""What each timeline should know, kept in plain lists, with no numbers, windows or revisions."""

import re
from dataclasses import dataclass, field, replace


@dataclass(eq=False)
class Said:
    position: float
    role: str
    text: str
    variants: tuple = ()


@dataclass(frozen=True)
class Claim:
    """The user has pinned, corrected or deleted a fact that one message stated."""

    marker: str
    value: str | None
    """It is the marker for a pin, another for a correction, and None for a deletion."""


@dataclass(eq=False)
class Timeline:
    known: list = field(default_factory=list)
    inherits: set = field(default_factory=set)
    newest_reply: Said | None = None
    """It is no part of the story yet, so only a fork that displays it has it."""
    claims: dict = field(default_factory=dict)
    """They are by the fact's name."""

    def stating(self, claim):
        """The messages that still say what was claimed, in any variant."""
        return [
            each for each in self.known if any(text.endswith(f"={claim.marker}") for text in each.variants)
        ]

    def lines(self):
        """The story as the user has left it: their word takes the place of what they claimed."""
        lines = [("assistant" if each.role == "hand" else each.role, each.text) for each in self.known]
        claimed = tuple(f"FACT {name}={claim.marker}" for name, claim in self.claims.items())
        lines = [(role, "hm" if text.endswith(claimed) else text) for role, text in lines]
        kept = {name: claim.value for name, claim in self.claims.items() if claim.value}
        return [*(("assistant", f"FACT {name}={value}") for name, value in kept.items()), *lines]

    def expected(self):
        """The facts and the promises that a reading from start to end leaves."""
        facts, promises = {}, {}
        for _, text in self.lines():
            for order, key, value in re.findall(r"(FACT|END|PROMISE|KEPT|CANCELLED) (\w+)=?(\S*)", text):
                if order == "FACT":
                    facts[key] = f"{key} is {value}", None
                elif order == "END":
                    facts.pop(key, None)
                elif order == "PROMISE":
                    promises[key] = f"{key} is {value}", "pending"
                elif key in promises:
                    promises[key] = promises[key][0], order.lower()
        return {*facts.values(), *promises.values()}


@dataclass(eq=False)
class Conversation:
    chat: object
    timeline: Timeline
    shown: list = field(default_factory=list)


class Oracle:
    def __init__(self):
        self.conversations, self.position = [], 0

    @property
    def timelines(self):
        return list(dict.fromkeys(each.timeline for each in self.conversations))

    def append(self, conversation, *lines, by_model=False):
        conversation.timeline.newest_reply = None
        for role, text in lines:
            self.position += 1
            conversation.shown.append(said := Said(self.position, role, text, (text,)))
            conversation.timeline.known.append(said)
        if by_model:
            conversation.timeline.newest_reply = conversation.shown[-1]

    def add_by_hand(self, conversation, text):
        conversation.timeline.known.append(Said(self.position + 0.5, "hand", text))

    def replace(self, conversation, old, new=None):
        """With nothing, if `new` is None."""
        heirs = [each for each in self.timelines if conversation in each.inherits]
        for held in (conversation.shown, conversation.timeline.known, *(each.known for each in heirs)):
            held[:] = [new if each is old else each for each in held if new or each is not old]
        if conversation.timeline.newest_reply is old:
            conversation.timeline.newest_reply = new

    def delete_block(self, timeline, name, claim):
        """An edit that outlived its message also leaves the forks that inherit, if they have lost it too."""
        heirs = [] if timeline.stating(claim) else [each for each in self.timelines if each.inherits]
        for each in [
            timeline,
            *(each for each in heirs if each.claims.get(name) is claim and not each.stating(claim)),
        ]:
            each.claims[name] = replace(claim, value=None)

    def fork(self, conversation, chat, last):
        parent, shown = conversation.timeline, [each for each in conversation.shown if each.position <= last]
        known = [each for each in parent.known if each.position <= last or each.role == "hand"]
        claims = {
            name: claim for name, claim in parent.claims.items() if {*parent.stating(claim)} <= {*known}
        }
        newest = parent.newest_reply if parent.newest_reply in shown else None
        beside = {each for each in self.conversations if each.timeline is parent and each is not conversation}
        known = [each for each in known if each is not parent.newest_reply or newest]
        self.conversations.append(
            Conversation(chat, Timeline(known, parent.inherits | beside, newest, claims), shown)
        )
