"""Names the revisions that one timeline sees."""

from dataclasses import dataclass
from uuid import UUID

from gieok_contracts.numbers import Numbers


@dataclass(frozen=True)
class TimelineView:
    """A view holds the story's revisions whose sources are all in `live`."""

    user_id: UUID
    story_id: UUID
    live: Numbers
    excluded_batch: int = 0
    """A job leaves out its own batch, whose earlier edition it is about to replace."""

    @property
    def arguments(self) -> tuple[object, ...]:
        return self.user_id, self.story_id, self.live.ranges, self.excluded_batch
