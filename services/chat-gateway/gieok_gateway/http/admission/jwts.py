"""Checks the JWTs of a team's own login against the keys that it publishes."""

import asyncio
import logging
import math
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from hashlib import sha256
from time import monotonic
from typing import Any

import aiohttp
import jwt
from pydantic import TypeAdapter, ValidationError

from gieok_contracts.zones import TimeZone
from gieok_gateway.base.api import Name
from gieok_gateway.settings import Settings
from gieok_runtime.problems import Problem, Unavailable

log = logging.getLogger(__name__)

OLDEST = timedelta(days=30)
"""An older JWT is refused whatever its `exp`, so that the record of an erasure can be deleted."""
LEEWAY_SECONDS = 30
REFRESH_SECONDS = 300
REFETCH_SECONDS = 10
"""An unknown key makes us fetch the keys again at most this often."""
FETCH_SECONDS = 5
_NAME, _ZONE = TypeAdapter[str](Name), TypeAdapter[str](TimeZone)


@dataclass(frozen=True)
class Subject:
    hash: bytes
    issued_at: datetime
    claims: dict[str, Any]

    @property
    def name(self) -> str:
        return self._claim(_NAME, "name") or self._claim(_NAME, "preferred_username") or "User"

    @property
    def time_zone(self) -> str | None:
        return self._claim(_ZONE, "zoneinfo")

    def _claim(self, shape: TypeAdapter[str], name: str) -> str | None:
        try:
            return shape.validate_python(self.claims.get(name))
        except ValidationError:
            return None


class Jwts:
    def __init__(self, url: str, settings: Settings) -> None:
        self._url, self._settings = url, settings
        self._keys: dict[str | None, jwt.PyJWK] = {}
        self._tried_at, self._fetching = -math.inf, asyncio.Lock()

    async def subject_of(self, token: str) -> Subject:
        try:
            key = await self._key(jwt.get_unverified_header(token).get("kid"))
            claims = jwt.decode(
                token,
                key,
                self._settings.jwt_algorithms,
                issuer=self._settings.jwt_issuer,
                audience=self._settings.jwt_audience,
                leeway=LEEWAY_SECONDS,
                options={"require": ["exp", "iat", "sub"]},
            )
            if not claims["sub"]:
                raise jwt.MissingRequiredClaimError("sub")
            if (issued := float(claims["iat"])) < (datetime.now(UTC) - OLDEST).timestamp():
                raise jwt.InvalidIssuedAtError(f"It was issued more than {OLDEST.days} days ago")
        except jwt.PyJWTError as error:
            raise Problem(
                "unauthorized", f"The JWT is refused: {ascii(str(error))[1:-1][:200]}.", status=401
            ) from error
        named = f"{claims['iss']}\n{claims['sub']}".encode(errors="surrogatepass")
        return Subject(sha256(named).digest(), datetime.fromtimestamp(issued, UTC), claims)

    async def refresh(self) -> None:
        """The keys that we have stay in use while their publisher is down."""
        async with self._fetching:
            if monotonic() - self._tried_at < REFETCH_SECONDS:
                return
            try:
                async with (
                    aiohttp.ClientSession(
                        timeout=aiohttp.ClientTimeout(FETCH_SECONDS), trust_env=True
                    ) as http,
                    http.get(self._url, raise_for_status=True, allow_redirects=False) as answer,
                ):
                    published = jwt.PyJWKSet((await answer.json(content_type=None))["keys"])
                self._keys = {key.key_id: key for key in published if key.public_key_use in (None, "sig")}
            except (
                aiohttp.ClientError,
                TimeoutError,
                ValueError,
                TypeError,
                KeyError,
                jwt.PyJWTError,
            ) as error:
                log.warning("no keys could be read at GIEOK_JWKS_URL: %s", type(error).__name__)
            finally:
                self._tried_at = monotonic()

    async def _key(self, key_id: str | None) -> jwt.PyJWK:
        if not self._find(key_id):
            await self.refresh()
        if key := self._find(key_id):
            return key
        if not self._keys:
            raise Unavailable("jwks_unavailable", "The keys of the login provider cannot be read.")
        raise jwt.InvalidKeyError("Its key is not in the JWKS")

    def _find(self, key_id: str | None) -> jwt.PyJWK | None:
        if key_id is None and len(self._keys) == 1:
            return next(iter(self._keys.values()))
        return self._keys.get(key_id)
