"""Validates logins and passwords, and hashes passwords off the event loop."""

import asyncio
import unicodedata
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Annotated

from argon2 import PasswordHasher
from argon2.exceptions import VerifyMismatchError
from pydantic import AfterValidator, Field, StringConstraints

from gieok_runtime.problems import Unavailable

# A hash takes 64 MiB and some tenths of a second of CPU, so both how many run and how many wait are bounded.
AT_ONCE, WAITING = 2, 64
LOGIN_CHARACTERS = 254


def _login(typed: str) -> str:
    login = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", typed).casefold()).strip()
    if not login or " " in login or not login.isprintable():
        raise ValueError("must be one word, without spaces or control characters")
    if len(login) > LOGIN_CHARACTERS:
        raise ValueError(f"must have at most {LOGIN_CHARACTERS} characters")
    return login


# One keyboard sends Hangul composed and another decomposed.
_Composed = AfterValidator(lambda typed: unicodedata.normalize("NFC", typed))
Login = Annotated[
    str,
    StringConstraints(min_length=1, max_length=LOGIN_CHARACTERS),
    AfterValidator(_login),
    Field(description="One word, such as a handle or an email address. Case does not matter."),
]
Password = Annotated[str, StringConstraints(max_length=1_024), _Composed]
NewPassword = Annotated[str, StringConstraints(min_length=8, max_length=1_024), _Composed]


class Passwords:
    def __init__(self) -> None:
        self._argon2 = PasswordHasher(parallelism=1)
        self._threads = ThreadPoolExecutor(AT_ONCE, thread_name_prefix="argon2")
        self._waiting = 0

    async def hash(self, password: str) -> str:
        return await self._run(lambda: self._argon2.hash(password))

    async def matches(self, stored: str | None, password: str) -> bool:
        """Checks a password. It takes as long with no stored hash, so its time reveals no login."""
        if stored is None:
            await self.hash(password)
            return False
        try:
            return await self._run(lambda: self._argon2.verify(stored, password))
        except VerifyMismatchError:
            return False

    async def _run[Result](self, work: Callable[[], Result]) -> Result:
        if self._waiting >= WAITING:
            raise Unavailable("busy", "Too many people are signing in. Try again in a moment.", retry_after=5)
        self._waiting += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._threads, work)
        finally:
            self._waiting -= 1
