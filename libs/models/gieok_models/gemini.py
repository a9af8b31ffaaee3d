"""This adapter calls Gemini through google-genai."""

import aiohttp
from google import genai
from google.genai import errors, types

from gieok_models.provider import (
    Ending,
    OnText,
    OptionRefused,
    Outcome,
    Request,
    disconnected,
    http_error,
    unreadable,
)

# Every other finish reason comes from some safety filter, and Google keeps adding them.
FINISHES: dict[str, Ending | None] = {
    "STOP": "stop",
    "MAX_TOKENS": "length",
    "CONTINUATION": "length",
    "FINISH_REASON_UNSPECIFIED": None,
    "MALFORMED_FUNCTION_CALL": None,
    "MALFORMED_RESPONSE": None,
    "UNEXPECTED_TOOL_CALL": None,
}


class Gemini:
    def __init__(self, model_id: str, key: str, url: str | None) -> None:
        self.thinks = True
        self._id = model_id
        # This is the lowest level that every current model accepts. Flash refuses `minimal`.
        self._thinking: types.ThinkingConfig | None = types.ThinkingConfig(
            thinking_level=types.ThinkingLevel.LOW
        )
        # Without retry options, the SDK answers a lost connection by sleeping for up to ten seconds.
        options = types.HttpOptions(base_url=url, retry_options=types.HttpRetryOptions(attempts=1))
        self._client = genai.Client(api_key=key, vertexai=False, http_options=options)

    async def generate(self, request: Request, on_text: OnText) -> Outcome:
        config, outcome, models = self._config(request), Outcome(), self._client.aio.models
        # The SDK converts these dictionaries in half the time that it takes for `types.Content`.
        contents: list[types.ContentUnionDict] = [
            types.ContentDict(role="user" if line.role == "user" else "model", parts=[{"text": line.text}])
            for line in request.lines
        ]
        try:
            if request.schema:
                response = await models.generate_content(model=self._id, contents=contents, config=config)
                _read_chunk(response, outcome, on_text)
            else:
                async for chunk in await models.generate_content_stream(
                    model=self._id, contents=contents, config=config
                ):
                    _read_chunk(chunk, outcome, on_text)
        except errors.APIError as error:
            detail = error.message or ""
            if error.code == 400 and config.thinking_config and "thinking" in detail.lower():
                self._thinking = None
                raise OptionRefused from None
            retry_after = getattr(error.response, "headers", {}).get("Retry-After", "")
            raise http_error(error.code or 500, detail, retry_after) from None
        except aiohttp.ClientError:
            raise disconnected() from None
        except TypeError, ValueError:  # The SDK converts a response before it validates it.
            raise unreadable() from None
        return outcome

    async def close(self) -> None:
        await self._client.aio.aclose()
        self._client.close()

    def _config(self, request: Request) -> types.GenerateContentConfig:
        return types.GenerateContentConfig(
            system_instruction=request.system or None,
            max_output_tokens=request.max_tokens,
            thinking_config=self._thinking,
            response_mime_type="application/json" if request.schema else None,
            response_json_schema=request.schema,
            automatic_continuation=False,
            automatic_function_calling=types.AutomaticFunctionCallingConfig(disable=True),
        )


def _read_chunk(response: types.GenerateContentResponse, outcome: Outcome, on_text: OnText) -> None:
    if response.prompt_feedback and response.prompt_feedback.block_reason:
        outcome.finish = "blocked"
    if usage := response.usage_metadata:
        outcome.input_tokens = usage.prompt_token_count or outcome.input_tokens
        written = (usage.candidates_token_count or 0) + (usage.thoughts_token_count or 0)
        outcome.output_tokens = written or outcome.output_tokens
    for candidate in response.candidates or ():
        for part in (candidate.content and candidate.content.parts) or ():
            on_text("" if part.thought else part.text or "")
        if candidate.finish_reason:
            outcome.finish = FINISHES.get(candidate.finish_reason.value, "blocked")
