"""`gieok up` makes an administrator's account for whoever started it."""

from collections.abc import Awaitable
from functools import partial
from typing import Any

from gieok_cli.client import Client, Refused
from gieok_cli.folder import Folder


async def owner_token(gateway: Client, folder: Folder) -> str:
    """Return the owner's token, replacing a revoked one. Make a new owner only if the old one is gone."""
    token, owner = folder.read_secret("owner-token"), folder.read_secret("owner-id")
    if token and await _none_on_status(401, gateway.call("GET", "/v1/me", token=token)):
        return token
    post = partial(gateway.call, "POST", token=gateway.admin_key)
    issued = owner and await _none_on_status(
        404, post(f"/v1/admin/users/{owner}/tokens", json={"name": "gieok up"})
    )
    if not issued:
        issued = await post("/v1/admin/users", json={"name": "Owner", "admin": True})
        folder.write_secret("owner-id", issued["id"])
    folder.write_secret("owner-token", issued["token"])
    return str(issued["token"])


async def _none_on_status(status: int, call: Awaitable[Any]) -> Any:
    try:
        return await call
    except Refused as refusal:
        if refusal.status != status:
            raise
    return None
