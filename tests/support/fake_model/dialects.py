"""Each function makes the fake behave as one real server does. It wraps the scripts that are set by then."""

import json

from tests.support.fake_model.script import Status


def _format(call):
    return call.body.get("response_format", {}).get("type")


def _refusing(fake, refusal):
    """`refusal` gives the error for a call, or None to let the script answer."""
    reply, structured = fake.reply or (lambda call: None), fake.structured or (lambda call: None)
    fake.reply = lambda call: refusal(call) or reply(call)
    fake.structured = lambda call: refusal(call) or structured(call)


def _writing(fake, wrap):
    structured = fake.structured
    fake.structured = lambda call: wrap(json.dumps(structured(call), ensure_ascii=False, indent=1))


def deepseek(fake):
    def refusal(call):
        if _format(call) == "json_schema":
            return Status(400, "This response_format type is unavailable now")
        if _format(call) == "json_object" and "json" not in call.text.lower():
            return Status(400, "Prompt must contain the word 'json' in some form.")
        return None

    _refusing(fake, refusal)


def ignoring_the_format(fake):
    """Anthropic's compatibility layer, Ollama Cloud and some OpenRouter routes know only the prompt."""
    structured = fake.structured
    fake.structured = lambda call: (
        structured(call) if '"summary": "' in call.text else {"notes": "They talked."}
    )
    _writing(
        fake, lambda text: f"Here are the notes {{as asked}}:\n```json\n{text}\n```\nAnything else {{?}}"
    )


def claude_on_openrouter(fake):
    raw = json.dumps({"error": {"message": "properties maximum, minimum are not supported"}})
    error = Status(400, "Provider returned error", more={"metadata": {"raw": raw}})
    _refusing(fake, lambda call: error if "minimum" in str(call.schema) else None)


def without_any_format(fake):
    _refusing(fake, lambda call: _format(call) and Status(422, "Extra inputs are not permitted"))


def ollama(fake, context=4096):
    """It cuts a prompt that is too long to half of its context, and only its count of tokens shows that."""
    count = fake.prompt_tokens
    fake.prompt_tokens = lambda call: count(call) if count(call) <= context else context // 2 + 2


def llama_cpp(fake, context=4096):
    """Its model has an English vocabulary, and so takes up to three tokens for a Korean syllable."""

    def count(call):
        wide = sum(not each.isascii() for each in call.text)
        return (len(call.text) - wide) // 4 + 5 * wide // 2

    def refusal(call):
        more = {"type": "exceed_context_size_error", "n_prompt_tokens": count(call), "n_ctx": context}
        return count(call) >= context and Status(400, "request exceeds the available context size", more=more)

    fake.prompt_tokens = count
    _refusing(fake, refusal)


def naming_no_size(fake, context=8192):
    error = Status(400, "The input exceeds the context window of this model.")
    _refusing(fake, lambda call: fake.prompt_tokens(call) + call.max_tokens > context and error)


def reasoning_without_a_parser(fake):
    thought = 'She seems tired. Perhaps {"summary": "a thought"} will do.</think>\n\n'
    fake.reply = lambda call: f"{thought}Good evening."
    _writing(fake, lambda text: thought + text)


def retry_delay(seconds):
    """Gemini answers this past its rate limit."""
    info = {"@type": "type.googleapis.com/google.rpc.RetryInfo", "retryDelay": f"{seconds}s"}
    return Status(
        429, "You exceeded your current quota.", more={"status": "RESOURCE_EXHAUSTED", "details": [info]}
    )
