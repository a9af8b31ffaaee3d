"""This model server speaks OpenAI's and Gemini's protocols on loopback, for the real SDKs to call.

    async with fake_model() as fake:
        fake.reply = lambda call: "Hello."
        model = open_model("openai:fake", ModelSettings(**fake.settings))

`fake.reply`, `fake.structured` and `fake.embed` take a function of the `Call`, sync or async. It returns
text, a dict (sent as JSON), an async iterator of pieces (which may end with a fault), a fault, or None for
the default. `fake.embed` returns a list of vectors in place of text.
"""

from tests.support.fake_model.defaults import embedding, minimal_instance
from tests.support.fake_model.script import BLOCKED, CUT_OFF, DROP, EMPTY, Call, Status, Thought
from tests.support.fake_model.server import FakeModel, fake_model

__all__ = [
    "BLOCKED",
    "CUT_OFF",
    "DROP",
    "EMPTY",
    "Call",
    "FakeModel",
    "Status",
    "Thought",
    "embedding",
    "fake_model",
    "minimal_instance",
]
