"""Runs one real call as a test of a model, and says what to change."""

from collections.abc import Awaitable, Mapping
from time import monotonic
from typing import Literal, NamedTuple

from gieok_contracts.models import Check, Reason
from gieok_models.interface import Model, ModelError

type Test = Literal["reply", "memory_en", "memory_ko", "embedding"]

ADVICE: Mapping[Reason, str] = {
    "key": "Check the key in this model's variable, and that the key may use this model.",
    "region": "The provider does not serve this server's region. Use Vertex AI or another provider.",
    "quota": "Add credit or raise the quota with the provider, or give this model a fallback.",
    "rate_limit": "Wait, ask the provider for a higher limit, or give this model a fallback.",
    "context": "Give the server a larger context (OLLAMA_CONTEXT_LENGTH, or llama.cpp's --ctx-size),"
    " and set the model's context size to match.",
    "not_found": "Check the model's id and the base URL, which usually ends in /v1.",
    "unreachable": "Check that the server is running, and that this machine can reach its URL.",
    "timeout": "Use a faster model, or raise GIEOK_MODEL_FIRST_TOKEN_SECONDS and GIEOK_MODEL_ANSWER_SECONDS.",
    "blocked": "The provider's safety filter stops even harmless text. Loosen it, or use another model.",
    "bad_answer": "The model did not do as it was asked. Use a stronger one, or give it a larger context.",
    "refused": "Check the model's id and its sampling settings. The server's own log has the cause.",
    "setup": "Set what is missing, and restart the services.",
}


class Finding(NamedTuple):
    detail: str
    reason: Reason | None = None
    """It is set if the answer could be used, but was poor."""


def failed_check(test: Test, reason: Reason, detail: str, seconds: float = 0) -> Check:
    return Check(test=test, ok=False, seconds=seconds, detail=detail, reason=reason, advice=ADVICE[reason])


async def run_check(test: Test, work: Awaitable[Finding], model: Model | None = None) -> Check:
    """`work` makes the call, and says what came back."""
    began = monotonic()
    try:
        detail, reason = await work
    except ModelError as error:
        return failed_check(test, error.reason, str(error), round(monotonic() - began, 2))
    if model and (status := model.status).context_learned:
        how = "cuts longer prompts silently" if status.state == "cuts_prompts" else "takes no more"
        detail += f" The server holds about {status.context_tokens:,} tokens, and {how}."
        reason = reason or "context"
    seconds, advice = round(monotonic() - began, 2), reason and ADVICE[reason]
    return Check(test=test, ok=True, seconds=seconds, detail=detail, reason=reason, advice=advice)
