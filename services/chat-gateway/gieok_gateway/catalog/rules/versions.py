"""Keeps every version of the rules. The newest is in force."""

from pathlib import Path

from gieok_gateway.catalog.rules import repository
from gieok_gateway.catalog.rules.schemas import Rules, RulesDraft
from gieok_runtime.database import Connection
from gieok_runtime.problems import Conflict


class RuleVersions:
    def __init__(self, file: Path | None) -> None:
        """The operator's `file` takes the place of both parts, as rules that nothing may override."""
        here = Path(__file__).parent
        safety, style = (_read(file), "") if file else (_read(here / "safety.txt"), _read(here / "style.txt"))
        self._first = Rules(version=0, safety=safety, style=style, at=None)

    async def current(self, db: Connection) -> Rules:
        return (await self.newest(db, 1))[0]

    async def newest(self, db: Connection, limit: int, before: int | None = None) -> list[Rules]:
        return [*await repository.newest(db, limit, before), *([] if before == 0 else [self._first])][:limit]

    async def save(self, db: Connection, draft: RulesDraft) -> Rules:
        """Saving the same text again makes no new version."""
        current = await self.current(db)
        if (draft.safety, draft.style) == (current.safety, current.style):
            return current
        is_stale = draft.version not in (None, current.version)
        if is_stale or not (saved := await repository.add(db, current.version + 1, draft)):
            raise Conflict("rules_changed", "Someone has saved other rules since you read them.")
        return saved


def _read(file: Path) -> str:
    return file.read_text(encoding="utf-8-sig").strip()
