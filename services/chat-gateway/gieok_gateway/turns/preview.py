"""Shows what the model would be given for a message. No reply is made, and nothing is stored."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated
from uuid import UUID

from litestar import post
from litestar.di import NamedDependency
from litestar.params import FromPath, JSONBody
from pydantic import Field

from gieok_gateway.base.accounts.schemas import User
from gieok_gateway.base.api import Answer, Body, MessageText
from gieok_gateway.catalog.models.chat import MESSAGE
from gieok_gateway.story.messages import Message
from gieok_gateway.story.schemas import Line
from gieok_gateway.turns.prompter import Prompters
from gieok_gateway.turns.requests import ChatTurn
from gieok_runtime.problems import Unavailable


class PreviewQuery(Body):
    text: MessageText
    context: Annotated[list[Line], Field(max_length=50)] = []
    """These messages count as if they had been said just before."""


class QuotedLine(Answer):
    id: UUID
    line: str
    """This is the line in the prompt. Of a long message it holds only some passages."""


class Preview(Answer):
    recent: list[UUID]
    """These stored messages would be given word for word."""
    quoted: list[QuotedLine]
    """These older messages would be recalled, in story order."""
    memories: list[str]
    """These are the lines of the memories that would be recalled."""
    standing: str
    """This memory is in every prompt."""
    standing_tokens: int
    recalled_tokens: int


@dataclass(frozen=True)
class _Unsent:
    messages: Sequence[Message]
    action = MESSAGE
    replaces_last_reply = False


@post("/preview", status_code=200)
async def preview_turn(
    conversation_id: FromPath[UUID],
    data: JSONBody[PreviewQuery],
    user: NamedDependency[User],
    prompters: NamedDependency[Prompters],
) -> Preview:
    """Shows the messages and memory that a turn with this text would give the model, at no charge."""
    unsent = [*(Message(line.role, line.text) for line in data.context), Message("user", data.text)]
    prompter = await prompters.begin(ChatTurn(user, conversation_id, _Unsent(unsent), None, streamed=False))
    prompter.aim(prompters.models.opened(prompter.chosen))
    await prompter.recall(preview=True)
    inputs = prompter.inputs
    history, notes, unsent_ids = inputs.history, inputs.notes, {each.id for each in unsent}
    if notes.skipped:
        raise Unavailable("recall_skipped", "Recall gave no answer in time, so a turn would go without it.")
    return Preview(
        recent=[each.id for each in (*history.earlier, *history.recent) if each.id not in unsent_ids],
        quoted=[QuotedLine(id=message.id, line=line) for message, line in notes.messages],
        memories=[line for _, line in notes.memories],
        standing=inputs.core_memory.text,
        standing_tokens=inputs.core_memory.tokens,
        recalled_tokens=notes.tokens,
    )
