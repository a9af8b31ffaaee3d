"""Other packages may use this SQL in their queries on `messages`."""

from dataclasses import fields

from gieok_gateway.story.messages import Message

FIELDS = [field.name for field in fields(Message)]
COLUMNS = ", ".join(FIELDS)
IN_CONVERSATION = "user_id = $1 AND conversation_id = $2"
"""It selects the messages of the conversation $2 of the user $1."""
