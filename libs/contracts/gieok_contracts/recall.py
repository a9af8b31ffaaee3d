"""Defines the requests to memory-retriever. Answers hold ids, whose text the gateway loads and checks."""

from uuid import UUID

from pydantic import AwareDatetime

from gieok_contracts.base import Contract, Role
from gieok_contracts.numbers import NOTHING, Numbers

MAX_RELEVANT = 12
"""A turn asks for this many messages, and no more are marked as relevant."""


class ContextMessage(Contract):
    role: Role
    text: str


class RecallRequest(Contract):
    """`POST /recall` searches a timeline for the messages and memories that fit a query."""

    user_id: UUID
    story_id: UUID
    live: Numbers
    skip: Numbers = NOTHING
    """These live messages are not returned, because they are muted or in the prompt already."""
    query: str
    context: list[ContextMessage]
    """These messages are the turn before the query."""
    limit: int
    """At most this many messages are returned."""
    user_name: str
    character_name: str
    time_zone: str
    now: AwareDatetime


type Span = tuple[int, int]
"""A passage begins and ends at these offsets in its message's text."""


class RecalledMessage(Contract):
    number: int
    score: float
    relevant: bool
    """It is true if the message is good enough to go into a prompt."""
    partner: int | None
    """This live message is the one that it answers, or that answers it."""
    passages: list[Span] = []
    """These are worth quoting, best first. If none is listed, the whole message is."""
    partner_passages: list[Span] = []


class RecalledMemory(Contract):
    revision_id: UUID
    """This is the id of a block's `revision`, as `blocks.resolve` gives it."""
    score: float


class RecallResponse(Contract):
    """Both lists are best first."""

    messages: list[RecalledMessage]
    memories: list[RecalledMemory]


class ProgressRequest(Contract):
    """`POST /progress` asks how much of a story is indexed."""

    user_id: UUID
    story_id: UUID


class Progress(Contract):
    indexed: Numbers
    """Recall can find these messages and batches by keywords and by vectors."""


class IndexStatus(Contract):
    """`GET /status` reports how much the embedder has left to do."""

    embedder: str
    vectors_waiting: int
    """So far, only keywords can find this many messages and batches of memory."""
    stories: int
    stories_to_reindex: int
    """Another embedder indexed this many stories, and this one has not finished them."""
    embedder_error: str | None = None
    """It says why the embedder's latest call for the index failed, if it did."""
