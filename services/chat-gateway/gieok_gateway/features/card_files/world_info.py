"""Puts a stand-alone lorebook into the shape that cards give it, with all that it says."""

from typing import Any

from gieok_gateway.base.files.documents import Json, flag_of, mapping, word_of
from gieok_runtime.problems import Invalid

FIELDS = {"uid": "id", "key": "keys", "keysecondary": "secondary_keys", "order": "insertion_order"}
RISU_FIELDS = {"secondkey": "secondary_keys", "insertorder": "insertion_order", "alwaysActive": "constant"}
SHARED = ("content", "comment", "constant", "selective", "name", "priority", "enabled")
EXTENSIONS = {
    "caseSensitive": "case_sensitive",
    "matchWholeWords": "match_whole_words",
    "scanDepth": "scan_depth",
    "excludeRecursion": "exclude_recursion",
    "preventRecursion": "prevent_recursion",
    "delayUntilRecursion": "delay_until_recursion",
    "displayIndex": "display_index",
    "groupOverride": "group_override",
    "groupWeight": "group_weight",
    "useGroupScoring": "use_group_scoring",
    "automationId": "automation_id",
}


def as_character_book(file: Json) -> Json:
    book = file if "entries" in file else mapping(file.get("data"))
    entries = file.get("data") if file.get("type") == "risu" else book.get("entries")
    if isinstance(entries, dict):
        entries = list(entries.values())
    if not isinstance(entries, list):
        raise Invalid("This is not a lorebook: it has no list of entries.")
    return {**book, "entries": [_entry(each, number) for number, each in enumerate(entries, start=1)]}


def _entry(entry: Any, number: int) -> Any:
    if not isinstance(entry, dict) or "keys" in entry or not entry.keys() & {"key", "uid", "disable"}:
        return entry
    names = FIELDS | RISU_FIELDS | {name: name for name in (*SHARED, "secondary_keys", "insertion_order")}
    rest = {EXTENSIONS.get(name, name): value for name, value in entry.items() if name not in names}
    disabled = flag_of(rest.pop("disable", None), f"Lore entry {number}: disable")
    return {
        "keys": [],
        "enabled": True,
        "insertion_order": 100,
        "position": "before_char" if word_of(entry.get("position")) == "0" else "after_char",
        **{names[name]: value for name, value in entry.items() if name in names},
        **({"enabled": False} if disabled else {}),
        "extensions": mapping(rest.pop("extensions", None)) | rest,
    }
