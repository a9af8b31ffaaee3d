"""The keyboard reads lines from a person at a terminal, or from a pipe."""

import sys

import click
lazy from prompt_toolkit import PromptSession
lazy from prompt_toolkit.completion import WordCompleter
lazy from prompt_toolkit.key_binding import KeyBindings


class Keyboard:
    def __init__(self, commands: list[str]) -> None:
        self.interactive = sys.stdin.isatty() and sys.stdout.isatty()
        if self.interactive:
            keys = KeyBindings()
            keys.add("escape", "enter")(lambda event: event.current_buffer.insert_text("\n"))
            completer = WordCompleter(commands, sentence=True)
            self._session = PromptSession[str](
                completer=completer, complete_while_typing=False, key_bindings=keys
            )

    async def read(self, label: str, draft: str = "") -> str | None:
        """Return a line, or None at the end of the input and on Ctrl-C at an empty prompt."""
        if not self.interactive:
            return _piped_line()
        try:
            return await self._session.prompt_async([("bold ansicyan", f"{label} › ")], default=draft)
        except EOFError:
            return None
        except KeyboardInterrupt:
            return "" if self._session.default_buffer.text else None


def _piped_line() -> str | None:
    try:
        return sys.stdin.buffer.readline().decode("utf-8-sig") or None
    except UnicodeDecodeError as error:
        raise click.ClickException("The input is not UTF-8: convert it and try again.") from error
