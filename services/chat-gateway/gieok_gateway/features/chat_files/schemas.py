from uuid import UUID

from gieok_gateway.base.api import Answer


class ImportedChat(Answer):
    id: UUID | None
    """It is null after a dry run."""
    title: str
    warnings: list[str]
    messages: int
    summaries: int
    """These summaries came with the file, and become memories at once."""
    model_calls: int
    """Building the chat's memory takes about this many calls."""
