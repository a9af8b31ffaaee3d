"""An imported message keeps who said it."""

from importlib.resources import files

from tests.imports.files import imported, jsonl, replied, said

GROUP = jsonl(
    said("Who has the key?"),
    replied("I hid the brass key under the lighthouse stairs.", name="민지"),
    replied("It rains.", name="System", extra={"type": "narrator"}),
    replied("Not me.", name=" Captain\n Rook "),
)
SOLO = jsonl(
    said("Hello"), replied("Hi.", name="Rin"), replied("Wind.", name="?", extra={"type": "narrator"})
)
SPEAKERS = "SELECT speaker, narration FROM gateway.messages WHERE conversation_id = $1 ORDER BY position"


async def speakers(product, chat):
    return [tuple(row) for row in await product.deployment.fetch(SPEAKERS, chat.id)]


async def test_a_recalled_reply_of_a_group_is_quoted_under_its_speaker(product, chat):
    made = await imported(chat, GROUP)
    await made.load(turns=60)
    await made.settled()
    await made.say("Where was the brass key hidden at the lighthouse?")
    assert "민지: I hid the brass key" in product.prompt


async def test_the_migration_finds_the_speakers_that_an_import_does(product, user, chat):
    chats = [await imported(chat, content) for content in (GROUP, SOLO)]
    await chats[1].regenerate()  # The file's row is now on a variant that is not selected.
    expected = [await speakers(product, each) for each in chats]
    assert expected[0] == [("", False), ("민지", False), ("", True), ("Captain Rook", False)]
    assert expected[1] == [("", False), ("", False), ("", True)]

    forget = "UPDATE gateway.messages SET speaker = '', narration = false WHERE user_id = $1"
    await product.deployment.fetch(forget, user.id)
    migration = (files("gieok_gateway") / "migrations" / "0008_imported_speakers.sql").read_text()
    await product.deployment.fetch(
        migration.replace("FROM messages", "FROM gateway.messages").replace(
            "UPDATE messages", "UPDATE gateway.messages"
        )
    )
    assert [await speakers(product, each) for each in chats] == expected
