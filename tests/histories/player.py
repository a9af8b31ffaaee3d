"""Does at random what a user can do, to the product and to the oracle alike."""

from dataclasses import replace
from itertools import count

from tests.histories.oracle import Claim, Conversation, Oracle, Timeline
from tests.support.scribe import markers

MAX_CONVERSATIONS = 5


class Player:
    def __init__(self, product, user, random):
        self.product, self.user, self.random = product, user, random
        self.oracle, self._markers, self.character_id = Oracle(), count(1), None
        self.actions = [
            *[self.turn, self.history] * 4,
            *[self.edit, self.delete, self.regenerate, self.fork] * 2,
            *[self.take_over] * 5,
            *[self.select, self.rewind, self.start, self.add_by_hand],
            self.start_over,
        ]

    def text(self):
        marker, key = f"#{next(self._markers)}", self.random.randrange(3)
        orders = [f"FACT k{key}={marker}"] * 3 + [f"PROMISE p{key}={marker}", f"END k{key}", f"KEPT p{key}"]
        orders += [f"FACT once{marker[1:]}={marker}"] * 4
        return f"{marker} {self.random.choice([*orders, f'CANCELLED p{key}', 'hm', 'hm'])}"

    async def act(self):
        """Returns the name of the action."""
        if not self.oracle.conversations:
            await self.start(None)
        action = self.random.choice(self.actions)
        await action(self.random.choice(self.oracle.conversations))
        return action.__name__

    async def start(self, _conversation):
        if len(self.oracle.conversations) < MAX_CONVERSATIONS:
            chat = await self.user.new_chat(
                self.character_id, self.random.choice(["continue"] * 3 + ["fresh"])
            )
            self.character_id = chat.character_id
            timelines = {each["id"]: each["timeline_id"] for each in await self.user.all("/v1/conversations")}
            same = [
                each.timeline
                for each in self.oracle.conversations
                if timelines[each.chat.id] == timelines[chat.id]
            ]
            self.oracle.conversations.append(started := Conversation(chat, same[0] if same else Timeline()))
            self.oracle.append(started)

    async def turn(self, conversation):
        said, reply = self.text(), self._next_reply()
        await conversation.chat.say(said)
        self.oracle.append(conversation, ("user", said), ("assistant", reply), by_model=True)

    async def history(self, conversation):
        size = self.random.choice([1, 4, 6, 11, 11])
        await self.load(
            conversation,
            [(self.random.choice(["user", "user", "assistant"]), self.text()) for _ in range(size)],
        )

    async def load(self, conversation, lines):
        messages = [{"role": role, "text": text} for role, text in lines]
        await self.user.post(f"{conversation.chat.path}/history", {"messages": messages})
        self.oracle.append(conversation, *lines)

    async def regenerate(self, conversation):
        last, reply = conversation.shown[-1] if conversation.shown else None, self._next_reply()
        if last not in conversation.timeline.known:
            await conversation.chat.regenerate(status=409)
            return
        await conversation.chat.regenerate()
        if last.role == "user":
            self.oracle.append(conversation, ("assistant", reply), by_model=True)
        else:
            marker, kept = (
                last.text.split()[0],
                {each.value for each in conversation.timeline.claims.values()},
            )
            assert marker in kept or marker not in markers(self.product.prompt)
            self.oracle.replace(
                conversation, last, replace(last, text=reply, variants=(*last.variants, reply))
            )

    async def edit(self, conversation):
        for old, message_id in await self._pick(conversation):
            await conversation.chat.edit(message_id, text := self.text())
            variants = tuple(text if each == old.text else each for each in old.variants)
            self.oracle.replace(conversation, old, replace(old, text=text, variants=variants))

    async def select(self, conversation):
        for old, message_id in await self._pick(conversation, lambda said: len(said.variants) > 1):
            index = self.random.randrange(len(old.variants))
            await self.user.put(f"{conversation.chat.path}/messages/{message_id}/variant", {"index": index})
            self.oracle.replace(conversation, old, replace(old, text=old.variants[index]))

    async def delete(self, conversation):
        for old, message_id in await self._pick(conversation):
            await conversation.chat.delete(message_id)
            self.oracle.replace(conversation, old)

    async def rewind(self, conversation):
        for kept, message_id in await self._pick(conversation):
            await conversation.chat.rewind(message_id)
            self._remove_after(conversation, kept.position)

    async def fork(self, conversation):
        if len(self.oracle.conversations) < MAX_CONVERSATIONS:
            picked = await self._pick(conversation) if self.random.random() < 0.7 else []
            last, message_id = (picked[0][0].position, picked[0][1]) if picked else (float("inf"), None)
            self.oracle.fork(conversation, await conversation.chat.fork(message_id), last)

    async def add_by_hand(self, conversation):
        key, value = f"hand{(number := next(self._markers))}", f"#{number}"
        await self.user.post(
            f"{conversation.chat.path}/memory/blocks", {"kind": "fact", "text": f"{key} is {value}"}
        )
        self.oracle.add_by_hand(conversation, f"FACT {key}={value}")

    async def take_over(self, conversation):
        """Pins, corrects or deletes a fact that was said once. A block that is the user's is only deleted."""
        timeline, blocks = conversation.timeline, (await conversation.chat.memory())["blocks"]
        found = sorted((each["text"], each["id"]) for each in blocks if each["text"].startswith("once"))
        for text, block_id in self.random.sample(found, min(len(found), 1)):
            (name, _, value), path = text.split(), f"{conversation.chat.path}/memory/blocks/{block_id}"
            how = "delete" if name in timeline.claims else self.random.choice(["pin", "correct", "delete"])
            claim = timeline.claims.setdefault(name, Claim(value, value))
            if how == "pin":
                await self.user.patch(path, {"pinned": True})
            elif how == "correct":
                timeline.claims[name] = claim = replace(claim, value=f"#{next(self._markers)}")
                await self.user.patch(path, {"text": f"{name} is {claim.value}"})
            else:
                await self.user.delete(path)
                self.oracle.delete_block(timeline, name, claim)

    async def start_over(self, conversation):
        path, timeline = conversation.chat.path, conversation.timeline
        match self.random.choice(["memory", "reset", "delete"]):
            case "memory":
                await self.user.delete(f"{path}/memory")
                timeline.known, timeline.inherits, timeline.newest_reply = [], set(), None
                timeline.claims = {}
            case "reset":
                await self.user.post(f"{path}/reset")
                self._remove_after(conversation, 0)
                self.oracle.append(conversation)
            case "delete":
                await self.user.delete(path)
                self._remove_after(conversation, 0)
                self.oracle.conversations.remove(conversation)

    def _next_reply(self):
        reply = self.text()
        self.product.fake.reply = lambda _call: reply
        return reply

    def _remove_after(self, conversation, position):
        for said in [each for each in conversation.shown if each.position > position]:
            self.oracle.replace(conversation, said)

    async def _pick(self, conversation, wanted=lambda said: True):
        """One message with its id, or none. The conversation must read as the oracle says."""
        messages = await conversation.chat.messages()
        assert [each["text"] for each in messages] == [each.text for each in conversation.shown]
        found = [
            (said, each["id"])
            for said, each in zip(conversation.shown, messages, strict=True)
            if wanted(said)
        ]
        return self.random.sample(found, min(len(found), 1))
