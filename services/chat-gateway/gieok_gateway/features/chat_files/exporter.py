"""Writes a conversation as a file that imports again."""

from collections.abc import Iterator, Sequence

from gieok_contracts.numbers import Numbers
from gieok_gateway.base.files.documents import Json
from gieok_gateway.features.chat_files import sillytavern
from gieok_gateway.features.chat_files.hand_edits import filed_edits
from gieok_gateway.features.chat_files.transcript import Summary
from gieok_gateway.memory.state import TimelineMemory
from gieok_gateway.story.context import ConversationContext
from gieok_gateway.story.messages import Message


def write_chat_file(
    context: ConversationContext, header: Json, messages: list[Message], memory: TimelineMemory
) -> bytes:
    summaries, edits = list(_summaries(messages, memory)), list(filed_edits(messages, memory))
    return sillytavern.export(
        header, context.title, messages, summaries, edits, context.user_name, context.character_name
    )


def _summaries(messages: Sequence[Message], memory: TimelineMemory) -> Iterator[Summary]:
    """Yields the summaries that were imported, and go with their messages.

    A model's own are made again on import.
    """
    indexes = {message.number: index for index, message in enumerate(messages)}
    for block in memory.blocks:
        if block.kind == "detail" and block.revision.by_hand and block.key not in memory.claims:
            told = Numbers.of(indexes[number] for number in block.revision.sources if number in indexes)
            if told:
                yield Summary(block.text, told, block.pinned)
