"""A login and a password open a session. A session is a bearer token: there are no cookies."""

from datetime import timedelta
from typing import Any
from uuid import UUID

from litestar import Request, Router, get, post, put
from litestar.di import NamedDependency
from litestar.params import JSONBody

from gieok_gateway.base.accounts import attempts, changes, users
from gieok_gateway.base.accounts import logins_repository as logins
from gieok_gateway.base.accounts.passwords import Passwords
from gieok_gateway.base.accounts.schemas import Issued, PasswordChange, SignIn, SignInOptions, SignUp, User
from gieok_gateway.base.accounts.tokens import issue_session
from gieok_gateway.base.api import SIGN_IN_BYTES
from gieok_gateway.settings import Settings
from gieok_runtime.database import Connection, Database
from gieok_runtime.problems import Conflict, Problem


@get("/auth")
async def get_sign_in_options(settings: NamedDependency[Settings]) -> SignInOptions:
    """Says whether anyone may open an account."""
    return SignInOptions(sign_up=settings.sign_up)


@post("/auth/sign-in", status_code=200)
async def sign_in(
    request: Request[Any, Any, Any],
    data: JSONBody[SignIn],
    database: NamedDependency[Database],
    passwords: NamedDependency[Passwords],
    settings: NamedDependency[Settings],
) -> Issued:
    """Opens a session. `id` is the user's. After too many wrong passwords, the answer is 429."""
    wrong = Problem("wrong_credentials", "The login or the password is wrong.", status=401)
    async with attempts.counting_failures(database, request, data.login):
        async with database.connection() as db:
            found = await logins.named(db, data.login)
        if not await passwords.matches(found.password_hash if found else None, data.password) or not found:
            raise wrong
        async with database.transaction() as db:
            if await changes.locked_credentials(db, found.user_id) != found:  # It changed meanwhile.
                raise wrong
            return await _open_session(db, found.user_id, settings)


@post("/auth/sign-up")
async def sign_up(
    request: Request[Any, Any, Any],
    data: JSONBody[SignUp],
    database: NamedDependency[Database],
    passwords: NamedDependency[Passwords],
    settings: NamedDependency[Settings],
) -> Issued:
    """Opens an account and a session. `id` is the user's. While sign-up is closed, the answer is 403."""
    if not settings.sign_up:
        raise Problem("sign_up_closed", "Sign-up is closed. Ask the operator for an account.", status=403)
    await attempts.count(database, request, data.login)
    password_hash = await passwords.hash(data.password)
    async with database.transaction() as db:
        user_id = await users.register(db, data.name, data.time_zone or settings.time_zone)
        await changes.set_password(db, user_id, data.login, password_hash)
        return await _open_session(db, user_id, settings)


@post("/auth/sign-out", status_code=204)
async def sign_out(
    request: Request[Any, UUID | None, Any], user: NamedDependency[User], database: NamedDependency[Database]
) -> None:
    """Revokes the token in use, whatever its kind."""
    if request.auth is None:
        raise Conflict("not_revocable", "A JWT holds until it expires. Sign out where it was issued.")
    await changes.revoke(database, user.id, request.auth)


@put("/me/password", status_code=204)
async def change_password(
    request: Request[Any, UUID | None, Any],
    data: JSONBody[PasswordChange],
    user: NamedDependency[User],
    database: NamedDependency[Database],
    passwords: NamedDependency[Passwords],
) -> None:
    """Sets the login and the password, and ends every other session. API keys stay.

    If there is a password already, give it as `current_password`.
    An invitation ends too, even the one in use, so sign in afterwards.
    """
    wrong = Problem("wrong_password", "Give the current password as `current_password`.", status=403)
    async with attempts.counting_failures(database, request, f"user {user.id}"):
        async with database.connection() as db:
            old = await logins.of(db, user.id)
        if old and not await passwords.matches(old.password_hash, data.current_password or ""):
            raise wrong
        password_hash = await passwords.hash(data.password)
        async with database.transaction() as db:
            if await changes.locked_credentials(db, user.id) != old:
                raise wrong
            await changes.set_password(db, user.id, data.login, password_hash, keep_session=request.auth)


async def _open_session(db: Connection, user_id: UUID, settings: Settings) -> Issued:
    session = await issue_session(db, user_id, timedelta(days=settings.session_days))
    return session.model_copy(update={"id": user_id})


OPEN_ROUTES = [
    Router(
        "/v1",
        tags=["Sign-in"],
        route_handlers=[get_sign_in_options, sign_in, sign_up],
        request_max_body_size=SIGN_IN_BYTES,
    )
]
ROUTES = [Router("/v1", tags=["Sign-in"], route_handlers=[sign_out, change_password])]
