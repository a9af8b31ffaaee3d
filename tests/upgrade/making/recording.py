"""What a release says about its own data, once it has caught up."""

from tests.imports.files import download
from tests.upgrade.answers import read, usage

ALL = "?limit=200"


async def answers(stage):
    """By caller and path."""
    paths = {"admin": admin_paths(stage)}
    for name, user in stage.users.items():
        paths[name] = ["/v1/me", "/v1/me/tokens", "/v1/me/settings", "/v1/personas", "/v1/wallet"]
        paths[name] += ["/v1/characters?mine=true", f"/v1/conversations{ALL}"]
        for label, chat in stage.chats.items():
            if chat.user is user:
                paths[name] += await chat_paths(label, chat, settled=name != "mina")
    card, published = (f"/v1/characters/{stage.ids[name]}" for name in ("card", "published"))
    paths["haeun"] += [card, *(f"{card}/{part}" for part in ("avatar", "lorebook", "settings"))]
    paths["haeun"] += [published, "/v1/characters?featured=true", "/v1/summary-models", "/v1/prices"]
    paths["haeun"] += [f"{stage.chats['bookshop'].path}/messages/{stage.ids['reply']}/given"]
    paths["owen"] += [published, card, stage.chats["bookshop"].path, f"/v1/wallet/statement{ALL}"]
    callers = {"admin": stage.admin, **stage.users}
    return {name: {path: await read(callers[name], path) for path in paths[name]} for name in paths}


def admin_paths(stage):
    owen = f"/v1/admin/users/{stage.users['owen'].id}"
    return [
        *(f"/v1/admin/{part}" for part in ("users", "prices", "price-changes", "summary-models")),
        f"{owen}/statement.csv",
        *(f"{owen}/holds/{hold}" for name, hold in stage.ids.items() if name.startswith("hold ")),
        *(f"/v1/admin/users/{user['id']}" for user in stage.erased.values()),
        f"/v1/admin/users/{stage.erased['long ago']['id']}/statement",
    ]


async def chat_paths(label, chat, *, settled):
    """Memory that was still to be written is the next release's own work, so only its facts are kept."""
    paths = [f"{chat.path}/messages{ALL}"]
    if settled:
        paths += [f"{chat.path}/{part}" for part in ("memory", "memory/text", "affinity")]
    for message in await chat.messages():
        if message["variant_count"] > 1:
            paths.append(f"{chat.path}/messages/{message['id']}/variants")
    if label in ("bookshop", "imported"):
        blocks = (await chat.memory())["blocks"]
        paths += [f"{chat.path}/memory/blocks/{each['id']}" for each in blocks if each["by_hand"]]
    return paths


async def save_exports(stage, folder):
    folder.mkdir()
    card = f"/v1/characters/{stage.ids['card']}/export"
    exports = {
        "card.png": (card, {"format": "png"}),
        "card.json": (card, {"format": "json"}),
        "bookshop.jsonl": (f"{stage.chats['bookshop'].path}/export", {}),
        "imported.jsonl": (f"{stage.chats['imported'].path}/export", {}),
        "account.zip": ("/v1/me/export", {}),
    }
    for name, (path, params) in exports.items():
        (folder / name).write_bytes((await download(stage.users["haeun"], path, **params)).content)


async def manifest(stage):
    names = {user.id: name for name, user in stage.users.items()}
    chats = {
        label: {"user": names[chat.user.id], "id": chat.id, "character_id": chat.character_id}
        | {"facts": await chat.remembered()}
        for label, chat in stage.chats.items()
    }
    return {
        "users": {name: {"id": user.id, "token": user.token} for name, user in stage.users.items()},
        "erased": stage.erased,
        "removed": stage.removed,
        "chats": chats,
        "ids": stage.ids,
        "usage": await usage(stage.admin),
        **stage.notes,
    }
