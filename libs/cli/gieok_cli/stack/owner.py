"""The administrator's account that `gieok up` makes for whoever started it."""

from collections.abc import Awaitable
from functools import partial
from typing import Any

from gieok_cli.client import Client, Refused
from gieok_cli.folder import Folder


async def owner_token(gateway: Client, folder: Folder) -> str:
    """A revoked token is replaced. Only an erased owner is made anew, or their chats would seem lost."""
    token, owner = folder.kept_secret("owner-token"), folder.kept_secret("owner-id")
    if token and await _unless(401, gateway.call("GET", "/v1/me", token=token)):
        return token
    post = partial(gateway.call, "POST", token=gateway.admin_key)
    issued = owner and await _unless(404, post(f"/v1/admin/users/{owner}/tokens", json={"name": "gieok up"}))
    if not issued:
        issued = await post("/v1/admin/users", json={"name": "Owner", "admin": True})
        folder.keep_secret("owner-id", issued["id"])
    folder.keep_secret("owner-token", issued["token"])
    return str(issued["token"])


async def _unless(status: int, call: Awaitable[Any]) -> Any:
    try:
        return await call
    except Refused as refusal:
        if refusal.status != status:
            raise
    return None
