"""Checks the text that a user brings into a story: a message, an edit, a history, a file or a completion.

Every such route calls `check_input` before it stores or charges anything, so a rule on input belongs here.
"""

from collections.abc import Iterable

from gieok_gateway.base.api import MESSAGE_CHARACTERS
from gieok_runtime.problems import Invalid


class TextTooLong(Invalid):
    def __init__(self, where: str) -> None:
        self.where, rule = where, f"may have at most {MESSAGE_CHARACTERS:,} characters"
        super().__init__(f"{where}: {rule}", errors=[{"field": where, "message": rule}])


def check_input(texts: Iterable[tuple[str, str]]) -> None:
    """Refuses the first text that breaks a rule. Each comes after the name of its place in the request."""
    for where, text in texts:
        if len(text) > MESSAGE_CHARACTERS:
            raise TextTooLong(where)
