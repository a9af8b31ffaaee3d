"""Chooses the form of a Korean particle, which depends on how the word before it ends."""

import re

RIEUL = 8
# After a consonant, and after a vowel.
PAIRS = [
    *[("은", "는"), ("이", "가"), ("을", "를"), ("아", "야"), ("이에요", "예요")],
    *((f"과{rest}", f"와{rest}") for rest in ("", "는", "도", "의", "만")),
    *((f"으로{rest}", f"로{rest}") for rest in ("", "는", "도", "의", "서", "서는", "서의", "써", "부터")),
    *((f"이{rest}", rest) for rest in ("랑", "랑은", "랑도", "나", "나마", "라", "라고", "라고도", "라는")),
    *((f"이{rest}", rest) for rest in ("라면", "라서", "라도", "라니", "란", "며", "든", "든지", "여")),
    *((f"이{rest}", rest) for rest in ("다", "지", "네", "고", "니까", "잖아", "구나", "군요", "죠")),
    *((f"이었{rest}", f"였{rest}") for rest in ("다", "어", "어요", "고", "던", "지", "지만", "습니다")),
    ("이야", "야"),
]
# Reversed, so that a form with two meanings takes its first.
FORMS = {
    written: (closed, opened)
    for closed, opened in reversed(PAIRS)
    for written in (
        *(closed, opened, f"{closed}({opened})", f"{opened}({closed})", f"({closed}){opened}"),
        *(f"{closed}/{opened}", f"{opened}/{closed}", f"({closed}/{opened})", f"({closed[0]}){opened}"),
    )
} | {f"이{rest}": (f"이{rest}", rest) for rest in ("가", "는", "를", "도", "의", "와", "한테", "에게")}
PARTICLE = f"(?:{'|'.join(map(re.escape, sorted(FORMS, key=len, reverse=True)))})(?![가-힣])"
SUBJECT = re.compile(r"(?:[은는이가도난넌건]|바로) $")
DIGITS = dict(zip("0123456789", "영일이삼사오육칠팔구", strict=True))

ENDING = re.compile(
    r"(?:[이가은는을를과와도만의에아야로랑나께님씨들요다라란며고든인임일]|으로|에서|에게|한테|께서|로서|로써|부터"
    r"|까지|처럼|보다|마다|조차|마저|밖에|하고|같이|예요|입니다|네|지|죠|잖아|니까|면|[였었][가-힣]{1,3}){0,4}"
)
"""These endings may follow a noun within its word."""


def agreeing(name: str, written: str, before: str) -> str:
    """Returns the form of a particle that suits a name. `before` is the text that leads up to the name."""
    if (final := _final_consonant(name)) is None:
        return written
    # 야 calls someone, except in a sentence that says who someone is.
    closed, opened = FORMS["이야" if written == "야" and SUBJECT.search(before) else written]
    return opened if not final or (final == RIEUL and closed.startswith("으")) else closed


def _final_consonant(name: str) -> int | None:
    """Returns Unicode's number for the last consonant: 0 for none, or None if the spelling does not tell."""
    word = re.sub(r"[\W_]+", "", name).lower()
    last = DIGITS.get(word[-1:], word[-1:])
    if "가" <= last <= "힣":
        return (ord(last) - ord("가")) % 28
    if word.endswith(("l", "le")):
        return RIEUL
    if word.endswith(("m", "n", "ng", "ck", "ん", "ン")):
        return 1
    if word.endswith(("ne", "me", "b", "c", "k", "p", "t")):  # Compare Jane with Akane, and Matt with Robert.
        return None
    return 0 if "a" <= last <= "z" or "ぁ" <= last <= "ー" else None
