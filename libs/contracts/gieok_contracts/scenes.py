"""Writes a scene as one line, with a symbol before each part.

A window gives only the parts that it shows. The others stay as earlier windows gave them.
"""

DATE, PLACE, PRESENT, CARRIED = SYMBOLS = "📅", "📍", "👥", "🎒"
SEPARATOR = " | "
KEY = "scene:now"


def line(parts: dict[str, str]) -> str:
    """`parts` maps symbols to texts."""
    texts = {symbol: parts.get(symbol, "").replace("|", "/") for symbol in SYMBOLS}
    return SEPARATOR.join(f"{symbol} {text}" for symbol, text in texts.items() if text)


def parts(text: str) -> dict[str, str]:
    return {part[0]: part[1:].strip() for part in text.split(SEPARATOR) if part.startswith(SYMBOLS)}


def updated(old: str, new: str) -> str:
    return line(parts(old) | changed) if (changed := parts(new)) else new
