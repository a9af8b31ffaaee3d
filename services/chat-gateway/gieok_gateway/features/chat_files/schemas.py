from uuid import UUID

from gieok_gateway.base.api import Answer


class ImportedChat(Answer):
    id: UUID | None
    """Null after a dry run."""
    title: str
    warnings: list[str]
    messages: int
    summaries: int
    """Ready-made ones, which become memories at once."""
    model_calls: int
    """About how many it takes to build the chat's memory."""
