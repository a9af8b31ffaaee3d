"""`gieok doctor` calls every model for real, and says what to change."""

import asyncio

from click.testing import CliRunner

from gieok_cli.main import main
from tests.support.fake_model import Status, dialects
from tests.support.product import ADMIN_KEY
from tests.support.scribe import tagged


async def test_the_doctor_says_what_works_and_what_to_change(product, offer, tmp_path):
    fake, locked = product.fake, await offer()
    fake.reply = lambda call: Status(401) if call.model == locked else "A quiet day."
    fake.structured = lambda call: {
        "summary": "Mina came late.",
        "facts": [{"key": "cat", "text": "Mina's cat is Mochi."}],
    }
    dialects.deepseek(fake)
    dialects.ollama(fake)
    arguments, env = ["doctor", "--url", product.url, "--data", str(tmp_path)], {"GIEOK_ADMIN_KEY": ADMIN_KEY}
    result = await asyncio.to_thread(CliRunner().invoke, main, arguments, env=env)

    def said_of(title):
        return " ".join(result.stdout.partition(title)[2].splitlines()[1:4])

    assert result.exit_code == 1
    assert "“A quiet day.” The server holds about 4,096 tokens, and cuts" in said_of("Chat model default")
    assert "OLLAMA_CONTEXT_LENGTH" in said_of("Chat model default")
    assert "✗ A reply" in said_of(f"Chat model {locked}")
    assert "Check the key" in said_of(f"Chat model {locked}")
    assert "✓ Memory in English" in said_of("Memory model default")
    assert "Asked by json_object" in said_of("Memory model default")
    assert "not in the chat's language" in said_of("Memory model default")
    assert "✓ An embedding" in said_of("Embedding model default")
    assert "모찌" in tagged(fake.memory_calls[-1], "chat")
