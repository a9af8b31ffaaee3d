"""A session is one person's chat with one character. It runs the turns and the slash commands."""

import asyncio
import signal
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import click

from gieok_cli.chat.screen import Screen, recalled
from gieok_cli.client import Client, Refused, Unreachable

HISTORY_SHOWN = 6


class Session:
    def __init__(self, client: Client, screen: Screen, character: Mapping[str, Any]) -> None:
        self._client, self._screen = client, screen
        self._character_id, self._name = character["id"], character["name"]
        self._reply: Mapping[str, Any] = {}
        self._path = ""

    async def resume(self) -> None:
        query = {"character_id": self._character_id, "limit": 1}
        if latest := (await self._client.call("GET", "/v1/conversations", params=query))["items"]:
            await self._enter(latest[0]["id"])
        else:
            await self.new()

    async def new(self) -> None:
        """Start a new conversation. The character still remembers."""
        made = await self._client.call("POST", "/v1/conversations", json={"character_id": self._character_id})
        self._screen.note(f"A new conversation with {self._name}.")
        await self._enter(made["id"])

    async def say(self, text: str) -> None:
        await self._stream("messages", {"text": text})

    async def regenerate(self) -> None:
        """Ask for another reply in place of the last."""
        await self._stream("regenerate", {})

    async def undo(self) -> None:
        """Take back your last message and its reply, at the price of a rewind."""
        messages = await self._latest(200)
        mine = [index for index, message in enumerate(messages) if message["role"] == "user"]
        if not mine:
            raise click.ClickException("There is nothing to take back.")
        if mine[-1] > 0:
            kept = {"message_id": messages[mine[-1] - 1]["id"]}
            await self._client.call("POST", f"{self._path}/rewind", json=kept)
        else:  # A rewind must keep a message, so delete them instead.
            for message in reversed(messages):
                await self._client.call("DELETE", f"{self._path}/messages/{message['id']}")
        self._reply = {}
        self._screen.note(f"Taken back: {messages[mine[-1]]['text']}")

    async def recalled(self) -> None:
        """Show all that was recalled for the last reply."""
        for line in recalled(self._reply, self._name) or ["Nothing was recalled."]:
            self._screen.note(f"  ↳ {line}")

    async def memory(self) -> None:
        """Show what the character has learned."""
        self._screen.memory(await self._client.call("GET", f"{self._path}/memory"))

    async def wallet(self) -> None:
        """Show your gems."""
        wallet = await self._client.call("GET", "/v1/wallet")
        held = f", and {wallet['held']:,} held" if wallet["held"] else ""
        self._screen.write(f"{wallet['balance']:,} gems{held}")

    async def _enter(self, conversation_id: str) -> None:
        self._path, self._reply = f"/v1/conversations/{conversation_id}", {}
        self._screen.history(await self._latest(HISTORY_SHOWN), self._name)

    async def _latest(self, count: int) -> list[Any]:
        """Return the last `count` messages, oldest first."""
        query = {"limit": count, "order": "newest"}
        return list(
            reversed((await self._client.call("GET", f"{self._path}/messages", params=query))["items"])
        )

    async def _stream(self, action: str, body: Mapping[str, str]) -> None:
        """Ctrl-C asks the gateway to stop the reply. A second one gives up waiting for that."""
        loop, interrupted = asyncio.get_running_loop(), asyncio.Event()
        showing = asyncio.create_task(self._show(action, body))
        stopping = asyncio.create_task(self._stop_when(interrupted))
        loop.add_signal_handler(
            signal.SIGINT, lambda: showing.cancel() if interrupted.is_set() else interrupted.set()
        )
        try:
            with suppress(asyncio.CancelledError):
                await showing
        finally:
            loop.remove_signal_handler(signal.SIGINT)
            stopping.cancel()

    async def _stop_when(self, interrupted: asyncio.Event) -> None:
        await interrupted.wait()
        with suppress(Refused, Unreachable):  # The stream itself tells how the reply ended.
            await self._client.call("POST", f"{self._path}/stop", json={})

    async def _show(self, action: str, body: Mapping[str, str]) -> None:
        begun, ending = False, None
        with self._screen.waiting() as spinner:
            try:
                async for name, data in self._client.events("POST", f"{self._path}/{action}", json=body):
                    if name == "delta":
                        if not begun:
                            spinner.stop()
                            self._screen.speaker(self._name)
                            begun = True
                        self._screen.write(data["text"], end="")
                    elif name == "reset":
                        self._screen.write("")
                        self._screen.note("  That was not the reply, and is not kept.")
                        begun = False
                    elif name == "error":
                        raise Refused(data)
                    elif name == "done":
                        ending = data
            finally:
                if begun:
                    self._screen.write("")
        if not ending:
            raise Unreachable("The reply broke off.")
        self._reply = ending["reply"]
        self._screen.about_reply(self._reply, self._name)
