"""Other packages may use this SQL in their queries on `messages` and `claims`."""

from collections.abc import Iterable
from dataclasses import fields
from typing import Any

from gieok_contracts.numbers import Numbers
from gieok_gateway.story.claims import Claim
from gieok_gateway.story.messages import Message

FIELDS = [field.name for field in fields(Message)]
COLUMNS = ", ".join(FIELDS)
IN_CONVERSATION = "user_id = $1 AND conversation_id = $2"
"""It selects the messages of the conversation $2 of the user $1."""
CLAIM_COLUMNS = ", ".join(field.name for field in fields(Claim))


def claim_of(row: Iterable[Any]) -> Claim:
    key, origin, mutes, words, struck, *rest = row
    return Claim(key, Numbers.read(origin), Numbers.read(mutes), frozenset(words), frozenset(struck), *rest)
