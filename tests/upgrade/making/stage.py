"""Who and what has been made so far, by name, and a model that says what it is told to."""

import asyncio

from tests.support.api import Api
from tests.support.fake_model import Status
from tests.support.scribe import scribe
from tests.upgrade import model


class Stage:
    def __init__(self, fake):
        self.fake, self.admin = fake, None
        self.users, self.chats, self.ids, self.notes = {}, {}, {}, {}
        self.erased, self.removed = {}, []
        """The tokens of erased users, and the texts that were taken back."""
        self._stalled = {}
        fake.structured, fake.embed = self._summarize, model.embed

    def connect(self, http, stack):
        http.base_url = stack.url
        self.admin = Api(http, stack.admin_key)
        for user in self.users.values():
            user.http = http

    def doomed(self, text):
        self.removed.append(text)
        return text

    async def say(self, chat, text, reply, **options):
        self.fake.reply = lambda _call: reply
        return await chat.say(text, **options)

    async def regenerate(self, chat, reply):
        self.fake.reply = lambda _call: reply
        return await chat.regenerate()

    async def fail(self, chat, text):
        self.fake.reply = lambda _call: Status(500)
        answer = await chat.user.http.post(
            f"{chat.path}/messages", json={"text": text}, headers=chat.user.headers()
        )
        assert answer.json()["code"].startswith("model_"), answer.text

    async def erase(self, name, user):
        await user.delete("/v1/me")
        self.erased[name] = {"id": user.id, "token": user.token}

    def stall(self, text):
        """The first summary of that text sets the first event, and fails once the second is set."""
        self._stalled[text] = asyncio.Event(), asyncio.Event()
        return self._stalled[text]

    async def _summarize(self, call):
        for text in self._stalled:
            if model.is_about(call, text):
                asked, go_on = self._stalled.pop(text)
                asked.set()
                await go_on.wait()
                return Status(500)
        return Status(500) if model.is_about(call, model.UNSUMMARIZED) else scribe(call)


async def tell(chat, *texts):
    """History in which only the user speaks, which keeps the dump small. Their ids."""
    body = {"messages": [{"role": "user", "text": text} for text in texts]}
    return (await chat.user.post(f"{chat.path}/history", body))["ids"]
