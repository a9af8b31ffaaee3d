"""Limits how often passwords may be guessed, in the same way for a login that does not exist."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import timedelta
from hashlib import sha256
from ipaddress import IPv6Address, IPv6Network, ip_address
from typing import Any, NamedTuple

from litestar import Request

from gieok_gateway.base.accounts import attempts_repository as repository
from gieok_runtime.database import Database
from gieok_runtime.problems import TooMany


class Rule(NamedTuple):
    at_first: int
    then_every: timedelta


# One address runs out long before the login does, so it cannot lock the login's owner out.
BY_LOGIN_AND_ADDRESS = Rule(10, timedelta(minutes=2))
BY_LOGIN = Rule(50, timedelta(minutes=1))
BY_ADDRESS = Rule(100, timedelta(seconds=6))


async def count(
    database: Database, request: Request[Any, Any, Any], login: str
) -> list[tuple[bytes, timedelta]]:
    """Counts before the password is looked at, so that guesses sent all at once are limited too."""
    address = network_of(request.client.host if request.client else "")
    rules = {f"{address}\n": BY_ADDRESS, f"{address}\n{login}": BY_LOGIN_AND_ADDRESS, f"\n{login}": BY_LOGIN}
    costs = []
    async with database.transaction() as db:
        for name, (at_first, cost) in rules.items():
            key = sha256(name.encode()).digest()
            wait = await repository.add_attempt(db, key, cost, cost * at_first)
            if (seconds := wait.total_seconds()) > 0:
                raise TooMany("too_many_attempts", "Too many attempts. Try again later.", seconds)
            costs.append((key, cost))
    return costs


@asynccontextmanager
async def counting_failures(
    database: Database, request: Request[Any, Any, Any], login: str
) -> AsyncIterator[None]:
    """Counts an attempt, and takes it back if the block succeeds."""
    costs = await count(database, request, login)
    yield
    async with database.connection() as db:
        await repository.refund_attempts(db, costs)


async def delete_expired_attempts(database: Database) -> None:
    async with database.connection() as db:
        await repository.forget_expired(db)


def network_of(host: str) -> str:
    """Returns the address that attempts are counted by. A household has a whole /64 of IPv6 addresses."""
    try:
        address = ip_address(host)
    except ValueError:
        return "unknown"
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
    return str(address)
