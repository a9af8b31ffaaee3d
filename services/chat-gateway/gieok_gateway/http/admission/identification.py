"""Finds who is calling: a user, by a token or a JWT, or the operator, by the admin key."""

import hmac
from typing import Any

from litestar import Request
from litestar.types import ASGIApp, Middleware, Receive, Scope, Send

from gieok_gateway.base.accounts import users
from gieok_gateway.base.accounts.tokens import hash_token
from gieok_gateway.http.admission import callers_repository as callers
from gieok_gateway.http.admission.callers_repository import Caller
from gieok_gateway.http.admission.jwts import OLDEST, Jwts, Subject
from gieok_gateway.http.admission.limits import Admission, LimitRequest, Limits
from gieok_gateway.settings import Settings
from gieok_runtime.database import Database
from gieok_runtime.problems import Problem
from gieok_runtime.service import bearer_token


def identification(database: Database, settings: Settings, limits: Limits, jwts: Jwts | None) -> Middleware:
    """Wraps the API's routes.

    It sets the request's `user`, or None for the operator, and the token's id as `auth`.
    """
    admin_hash = hash_token(settings.admin_key)

    async def find(token: str, wanted: LimitRequest) -> Caller | None:
        if jwts and token.count(".") == 2:
            return await _subject(database, await jwts.subject_of(token), wanted, settings.time_zone)
        async with database.connection() as db:
            return await callers.with_token(db, hash_token(token), wanted)

    def wrap(app: ASGIApp) -> ASGIApp:
        async def identify(scope: Scope, receive: Receive, send: Send) -> None:
            request = Request[Any, Any, Any](scope)
            if hmac.compare_digest(hash_token(token := bearer_token(request)), admin_hash):
                scope["user"] = scope["auth"] = None
                await app(scope, receive, send)
                return
            wanted = limits.request_for(request.method, scope["path_template"])
            if not (caller := await find(token, wanted) if token else None):
                raise Problem("unauthorized", "Send a valid token as `Authorization: Bearer`.", status=401)
            scope["user"], scope["auth"] = caller.user, caller.token_id
            admission = Admission(caller.user.id, wanted, caller.got_slot, caller.stored_bytes)
            await limits.serve(app, admission, scope, receive, send)

        return identify

    return wrap


async def forget_erased_subjects(database: Database) -> None:
    async with database.connection() as db:
        await callers.forget_erased_subjects(db, OLDEST)


async def _subject(
    database: Database, subject: Subject, wanted: LimitRequest, time_zone: str
) -> Caller | None:
    """Finds the user of a JWT, and opens their account on first sight."""
    async with database.connection() as db:
        if caller := await callers.with_subject(db, subject.hash, subject.issued_at, wanted):
            return caller
        async with db.transaction():
            if await callers.lock_vacant_subject(db, subject.hash, subject.issued_at):
                user_id = await users.register(db, subject.name, subject.time_zone or time_zone)
                await callers.assign_subject(db, subject.hash, user_id)
        return await callers.with_subject(db, subject.hash, subject.issued_at, wanted)
