"""These guards keep a route for admins, or for users."""

from typing import Any

from litestar import Request
from litestar.connection import ASGIConnection
from litestar.handlers import BaseRouteHandler

from gieok_gateway.base.accounts.schemas import User as User
from gieok_runtime.problems import Problem


async def admin_only(request: ASGIConnection[Any, Any, Any, Any], _handler: BaseRouteHandler) -> None:
    if request.user is not None and not request.user.admin:
        raise Problem("forbidden", "Only an admin may do this.", status=403)


async def current_user(request: Request[User | None, Any, Any]) -> User:
    """Provides the `user` that a handler receives."""
    if request.user is None:
        raise Problem("forbidden", "This needs a user's token: the admin key is no user.", status=403)
    return request.user
