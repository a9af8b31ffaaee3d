"""Names the kinds and statuses in the text form of memory, as the page does."""

from collections.abc import Mapping
from typing import Literal

from gieok_contracts.memory import Kind, PromiseStatus

Language = Literal["en", "ko"]

# Facts come last, since that is where a new line is typed.
KINDS: dict[Kind, tuple[str, str]] = {
    "scene": ("Scene", "지금 장면"),
    "direction": ("Standing requests", "진행 요청"),
    "profile": ("About you", "프로필"),
    "speech": ("How you talk", "말투"),
    "promise": ("Promises", "약속"),
    "turning_point": ("Turning points", "전환점"),
    "arc": ("Arcs", "큰 흐름"),
    "episode": ("Episodes", "에피소드"),
    "detail": ("Details", "상세 기억"),
    "fact": ("Facts", "사실 메모"),
}
STATUSES: dict[PromiseStatus, tuple[str, str]] = {
    "pending": ("pending", "기다리는 중"),
    "standing": ("standing", "늘 유효"),
    "kept": ("kept", "지킴"),
    "cancelled": ("cancelled", "취소됨"),
    "lapsed": ("lapsed", "때가 지남"),
}


def label[Code: str](labels: Mapping[Code, tuple[str, str]], code: Code, language: Language | None) -> str:
    return labels[code][language == "ko"] if language else code


def code_of[Code: str](labels: Mapping[Code, tuple[str, str]], text: str) -> Code | None:
    """Reads a code, or its label in either language."""
    found = (code for code, names in labels.items() if _folded(text) in map(_folded, [str(code), *names]))
    return next(found, None)


def _folded(text: str) -> str:
    return text.casefold().replace("_", "").replace(" ", "")
