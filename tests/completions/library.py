"""Conversations in memory that carry out plans, so that the rules are tested without a database."""

from dataclasses import dataclass, field, replace
from itertools import count

from gieok_contracts.numbers import Numbers
from gieok_gateway.features.completions import plans, transcript
from gieok_gateway.features.completions.alignment import Segment
from gieok_gateway.features.completions.schemas import ChatMessage
from gieok_gateway.story.messages import Message
from gieok_runtime.ids import new_id

ROLES = {"u": "user", "a": "assistant", "s": "system"}


def wire(script):
    """From `u hello | a hi | s a note`."""
    return [{"role": ROLES[each[0]], "content": each[2:]} for each in script.split(" | ")]


@dataclass
class Conversation:
    story: object = field(default_factory=new_id)
    messages: list = field(default_factory=list)
    id: object = field(default_factory=new_id)

    @property
    def texts(self):
        return [each.text for each in self.messages]


class Library:
    def __init__(self, *scripts):
        self.conversations = []
        """The one that was used last comes first."""
        self.edited, self.deleted, self._positions = [], [], count(1)
        for script in scripts:
            self.conversations.insert(0, Conversation())
            self._append(self.latest, [Message(each["role"], each["content"]) for each in wire(script)])

    @property
    def latest(self):
        return self.conversations[0]

    def plan(self, messages):
        chat = transcript.read([ChatMessage(**each) for each in messages], {"Luna"})
        scars = {"edited": Numbers.of(self.edited), "deleted": Numbers.of(self.deleted)}
        segments = [
            Segment(each.id, each.story, each.messages, latest=each is self.latest, **scars)
            for each in self.conversations
        ]
        return plans.decide(chat, segments, greetings=[], retracted=bool(self.edited or self.deleted))

    def ask(self, messages, reply):
        plan = self.plan(messages)
        if not plan.stores:
            return plan
        home = next((each for each in self.conversations if each.id == plan.conversation_id), Conversation())
        if plan.fork_at is not None:
            home = Conversation(home.story, [each for each in home.messages if each.position <= plan.fork_at])
        self.conversations = [home, *(each for each in self.conversations if each is not home)]
        if plan.replacing:
            home.messages[-1] = plan.replacing.with_variant(reply, plan.origin)
            return plan
        if plan.revised:
            home.messages[-1:] = [] if plan.late else [plan.revised]
            self._append(home, [*plan.late, plan.revised] if plan.late else [])
        self._append(home, [*plan.added, Message("assistant", reply, origin=plan.origin)])
        return plan

    def delete(self, *texts):
        """As through our own API, wherever they are displayed."""
        for conversation in self.conversations:
            self.deleted += (each.position for each in conversation.messages if each.text in texts)
            conversation.messages = [each for each in conversation.messages if each.text not in texts]

    def edit(self, old, new):
        at = self.latest.texts.index(old)
        self.latest.messages[at] = replace(self.latest.messages[at], text=new)
        self.edited.append(self.latest.messages[at].position)

    def _append(self, conversation, messages):
        conversation.messages += (replace(each, position=next(self._positions)) for each in messages)
