"""The screen prints the chat. Text from the server is never read as markup or an escape sequence."""

from collections.abc import Iterable, Mapping
from typing import Any

from rich.console import Console
from rich.status import Status
from rich.text import Text

from gieok_cli.text import one_line, strip_controls

RECALLED_SHOWN = 4


class Screen:
    def __init__(self, console: Console) -> None:
        self._console = console

    def write(self, text: str, style: str = "", *, end: str = "\n") -> None:
        self._console.print(Text(strip_controls(text), style), end=end, soft_wrap=True)

    def note(self, text: str) -> None:
        self.write(text, "dim")

    def problem(self, text: str) -> None:
        self.write(text, "red")

    def speaker(self, name: str, *, is_user: bool = False) -> None:
        self.write(f"{one_line(name)} › ", "bold cyan" if is_user else "bold magenta", end="")

    def waiting(self) -> Status:
        return self._console.status("", spinner="simpleDots")

    def history(self, messages: Iterable[Mapping[str, Any]], character: str) -> None:
        for message in messages:
            is_user = message["role"] == "user"
            self.speaker("You" if is_user else character, is_user=is_user)
            self.write(message["text"], end="\n" if is_user else "\n\n")

    def about_reply(self, reply: Mapping[str, Any], character: str) -> None:
        no_model = reply.get("model") == "none"
        if no_model:
            self.write("  No model is set (--model none), so this is not the character speaking.", "yellow")
        if reply.get("fallback"):
            self.write(f"  The chosen model was not available, so {reply['model']} wrote this.", "yellow")
        if reply.get("recall_skipped"):
            self.write("  Recall was skipped for this reply.", "yellow")
        lines = recalled(reply, character)
        shown = lines if no_model else lines[:RECALLED_SHOWN]
        for line in shown:
            text = Text(f"  ↳ {one_line(line)}", "dim")
            if self._console.is_terminal:
                text.truncate(self._console.width, overflow="ellipsis")
            self._console.print(text, soft_wrap=True)
        if more := len(lines) - len(shown):
            self.note(f"  ↳ and {more} more: /recalled")
        self.write("")

    def memory(self, memory: Mapping[str, Any]) -> None:
        kinds: dict[str, list[str]] = {}
        for block in memory["blocks"]:
            kinds.setdefault(block["kind"], []).append(block["text"])
        for kind, texts in kinds.items():
            self.write(kind.replace("_", " ").capitalize(), "bold")
            for text in texts:
                self.write(f"  • {one_line(text)}")
        nothing = "" if kinds else "Nothing has been summarized yet. "
        self.note(f"{nothing}Turns until the next summary: {memory['turns_until_summary']}.")


def recalled(reply: Mapping[str, Any], character: str) -> list[str]:
    found = reply.get("recalled") or {}
    speakers = {"user": "You", "assistant": character}
    return [
        *(
            f"{each['at'][:10]} {speakers[each['role']]}: {each['text']}"
            for each in found.get("messages", ())
        ),
        *(f"{each['kind'].replace('_', ' ')}: {each['text']}" for each in found.get("memories", ())),
    ]
