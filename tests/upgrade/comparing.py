"""All that reads otherwise than it did in a release, apart from what was changed on purpose."""

import asyncio

from tests.upgrade.answers import differences, read, usage

PAUSES = (0, 1, 2, 4, 8)
DEFINITION = {
    "description",
    "profile",
    "nickname",
    "scenario",
    "examples",
    "system_prompt",
    "character_note",
    "post_history_instructions",
    "greeting",
    "alternate_greetings",
    "lore_entries",
}


def still_promised(answer):
    """Each change that is made on purpose is listed here, with its reason."""
    if isinstance(answer, dict) and answer.get("mine") is False:
        # Since 0.1.0, only its author reads a published character's definition.
        return {name: value for name, value in answer.items() if name not in DEFINITION}
    if isinstance(answer, dict) and any(each["parent_id"] for each in answer.get("blocks", ())):
        # Since 0.1.0, a summary is not in the prompt beside the episode that retells it.
        blocks = [each | {"in_prompt": False} if each["parent_id"] else each for each in answer["blocks"]]
        return answer | {"blocks": blocks, "usage": {"budget": answer["usage"]["budget"]}}
    return answer


async def changed_answers(release, admin):
    callers = {"admin": admin, **release.users(admin.http)}
    return [
        difference
        for name, answers in release.answers.items()
        for path, answer in answers.items()
        for difference in differences(
            still_promised(answer), await read(callers[name], path), f"{name} {path} "
        )
    ]


async def changed_facts(release, admin):
    old = {name: chat["facts"] for name, chat in release.manifest["chats"].items()}
    new = {name: await chat.remembered() for name, chat in release.chats(admin.http).items()}
    return list(differences(old, new, "facts"))


async def changed_usage(release, admin):
    """Today's code writes the summaries that were still due, so their calls are counted apart."""
    old = {
        name: count for name, count in release.manifest["usage"].items() if not name.startswith("summary ")
    }
    return list(differences(old, await usage(admin), "usage"))


async def changed_exports(release, admin):
    haeun, chats = release.users(admin.http)["haeun"], release.chats(admin.http)
    paths = {
        "card.json": f"/v1/characters/{release.manifest['ids']['card']}/export?format=json",
        "bookshop.jsonl": f"{chats['bookshop'].path}/export",
        "imported.jsonl": f"{chats['imported'].path}/export",
        "account.zip": "/v1/me/export",
    }
    found = []
    for name, path in paths.items():
        old = release.parsed_export(name)
        if name == "account.zip":
            del old["usage.jsonl"]  # it goes by days, and midnight may fall anywhere
        found += differences(old, await read(haeun, path), name)
    return found


async def changes(release, admin):
    """By kind. An event that a service has taken but not finished shows nowhere, so it may look again."""
    comparisons = {
        "answers": changed_answers,
        "facts": changed_facts,
        "usage": changed_usage,
        "exports": changed_exports,
    }
    for seconds in PAUSES:
        await asyncio.sleep(seconds)
        found = {kind: await compare(release, admin) for kind, compare in comparisons.items()}
        if not any(found.values()):
            break
    return found
