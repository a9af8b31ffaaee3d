from uuid import UUID

from gieok_gateway.base.api import Answer


class ImportedCharacter(Answer):
    id: UUID
    name: str
    warnings: list[str]


class AvatarVersion(Answer):
    avatar: str


class ImportedLorebook(Answer):
    entries: int
    warnings: list[str]
