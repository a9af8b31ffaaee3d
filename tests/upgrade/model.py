"""The fake model's part, when a release's data is made and when it is opened again."""

from tests.support.fake_model import embedding
from tests.support.scribe import tagged

EMBEDDER = "openai:small"
DIMENSIONS = 16  # the local encoder's vectors would make the dump five times as large
UNSUMMARIZED = "The storm took the roof off the boathouse."
"""The model failed on the window that says this."""


def embed(call):
    return [embedding(text, DIMENSIONS) for _, text in call.lines]


def is_about(call, text):
    return text in tagged(call, "chat")
