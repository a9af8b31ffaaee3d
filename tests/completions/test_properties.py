"""A client acts at random. After every turn, the conversation that it lands in must be the chat it holds."""

import random
from itertools import count

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.completions.library import Library

WORDS = [
    "rain",
    "tea",
    "cat",
    "sea",
    "모찌",
    "바다",
    "lamp",
    "train",
    "커피",
    "winter",
    "letter",
    "약속",
    "garden",
    "violin",
    "토요일",
    "bridge",
]


class Client:
    def __init__(self, seed):
        self.random, self.library, self._count = random.Random(seed), Library(), count()
        pick = self.random.choice
        self.window, self.names = pick([6, 7, 12, 1000]), pick([True, False])
        self.note = pick([None, "[Keep it short]", "Keep it short, in the past tense"])
        self.note_role, self.parrot = pick(["system", "user", "assistant"]), pick([0, 0, 0.3, 1])
        self.chat = [("assistant", "Welcome to the cafe")]
        self.others, self.variants, self.deleted = [], [], set()

    def words(self):
        return f"{' '.join(self.random.sample(WORDS, 4))} {next(self._count)}."

    def request(self):
        prefix = {"user": "Anon: ", "assistant": "Luna: "} if self.names and len(self.chat) > 4 else {}
        sent = [
            {"role": role, "content": prefix.get(role, "") + text} for role, text in self.chat[-self.window :]
        ]
        if self.note and len(self.chat) > 2:
            depth = next(self._count) * 7 % 5
            sent.insert(max(0, len(sent) - depth), {"role": self.note_role, "content": self.note})
        return [
            {"role": "system", "content": "A card"},
            {"role": "system", "content": "[Start a new Chat]"},
            *sent,
        ]

    def generate(self):
        reply = "I see." if self.random.random() < self.parrot else self.words()
        plan = self.library.ask(self.request(), reply)
        self.chat.append(("assistant", reply))
        self.variants.append(reply)
        return plan

    def say(self):
        self.chat.append(("user", self.words()))
        self.variants = []
        return self.generate()

    def swipe(self):
        self.chat.pop()
        self.generate()
        self.chat[-1] = ("assistant", self.random.choice(self.variants))

    def edit(self):
        at = len(self.chat) - self.random.choice([2, 3, 4])
        if at > 1:
            self.chat[at] = (self.chat[at][0], self.words())

    def branch(self):
        if len(self.chat) > 7:
            self.others.append(self.chat)
            self.chat = self.chat[: self.random.randrange(5, len(self.chat) - 1, 2)]

    def switch(self):
        if self.others:
            self.others.append(self.chat)
            self.chat = self.others.pop(0)

    def erase(self):
        """Through our API, while the client keeps its copy."""
        texts = [
            text for _, text in self.chat[-self.random.choice([2, 3, 4]) :][: self.random.choice([1, 2])]
        ]
        texts = [text for text in texts if text != "I see." and text in self.library.latest.texts]
        self.library.delete(*texts)
        self.deleted.update(texts)

    def is_held(self, plan):
        """A message that may be a note waits for the next request."""
        held = [text for _, text in self.chat]
        waiting = held[:-2] + held[-1:]
        return self.library.latest.texts == (waiting if "unsure" in plan.origin else held)


@pytest.mark.parametrize("seed", range(120))
def test_the_stored_path_is_the_clients_chat(seed):
    client = Client(seed)
    for _ in range(4):
        client.say()
    for _ in range(20):
        action = client.random.choice([None, None, client.swipe, client.edit, client.branch, client.switch])
        forks = len(client.library.conversations)
        if action:
            action()
        assert client.is_held(client.say())
        if action in (None, client.swipe):
            assert len(client.library.conversations) == forks


@pytest.mark.parametrize("seed", range(80))
def test_a_deleted_message_never_returns(seed):
    client = Client(seed)
    for _ in range(4):
        client.say()
    for _ in range(12):
        if client.random.random() < 0.4:
            client.erase()
        if client.random.random() < 0.2:
            client.edit()
        client.say()
        assert client.deleted.isdisjoint(client.library.latest.texts)


TEXTS = st.sampled_from(["a", "b", "a b", "[a]", "Luna: a", "a\n\nb", "*", "[Start a new Chat]", ""])
MESSAGES = st.fixed_dictionaries({"role": st.sampled_from(["user", "assistant", "system"]), "content": TEXTS})


@given(st.lists(st.lists(MESSAGES, max_size=8), max_size=8))
def test_any_requests_at_all_store_no_blank_and_lose_no_message(requests):
    library = Library()
    for request in requests:
        before = {each.id for conversation in library.conversations for each in conversation.messages}
        library.ask(request, "a")
        stored = [each for conversation in library.conversations for each in conversation.messages]
        assert before <= {each.id for each in stored}
        assert all(each.text.strip() for each in stored)
