"""Tells a card, a lorebook and a chat apart, and says where each of them goes."""

from typing import Any, Literal

from gieok_gateway.base.files.documents import mapping
from gieok_runtime.problems import Problem

Kind = Literal["card", "lorebook", "chat"]

ADVICE: dict[Kind, str] = {
    "card": "a character card. Import it as a character: POST /v1/characters/import",
    "lorebook": "a lorebook. Add it to a character: PUT /v1/characters/{id}/lorebook",
    "chat": "a chat. Import it for a character: POST /v1/conversations/import?character_id={id}",
}
CARD_FIELDS = {"description", "personality", "scenario", "first_mes", "mes_example", "char_name"}


class WrongKind(Problem):
    status = 422

    def __init__(self, kind: Kind) -> None:
        super().__init__("wrong_kind", f"This file is {ADVICE[kind]}.", kind=kind)


def is_risu_chat(first: Any) -> bool:
    return mapping(first).get("type") in ("risuChat", "risuAllChats")


def kind_of(first: Any) -> Kind | None:
    """Tells a file's kind by its first JSON value."""
    top = mapping(first[0] if isinstance(first, list) and first else first)
    data, spec = mapping(top.get("data")), str(top.get("spec"))
    if spec.startswith("chara_card"):
        return "card"
    if "entries" in top or "entries" in data or spec.startswith("lorebook") or top.get("type") == "risu":
        return "lorebook"
    if top.keys() & {"mes", "chat_metadata", "user_name"} or is_risu_chat(top):
        return "chat"
    return "card" if CARD_FIELDS & (top.keys() | data.keys()) else None


def expect(kind: Kind, first: Any) -> bool:
    """Refuses a file of another known kind. Returns False if the file is of no known kind."""
    if (found := kind_of(first)) and found != kind:
        raise WrongKind(found)
    return bool(found)
