"""This adapter calls Gemini through google-genai, at Google's own API or on Vertex AI."""

from typing import Any

import aiohttp
from google import genai
from google.auth.exceptions import GoogleAuthError
from google.genai import errors, types

from gieok_models.access import Access
from gieok_models.interface import ModelError
from gieok_models.provider import Ending, OnText, Outcome, Request
from gieok_models.refusals import OptionRefused, disconnected, http_error, unreadable

SAFETY_FINISHES = (
    "SAFETY",
    "RECITATION",
    "LANGUAGE",
    "BLOCKLIST",
    "PROHIBITED_CONTENT",
    "SPII",
    "MODEL_ARMOR",
)
FINISHES: dict[str, Ending] = {
    "STOP": "stop",
    "MAX_TOKENS": "length",
    "CONTINUATION": "length",
    **dict.fromkeys(SAFETY_FINISHES, "blocked"),
}
SAMPLING = ("temperature", "top_p", "top_k", "frequency_penalty", "presence_penalty", "seed")


def google_client(access: Access, *, vertex: bool) -> genai.Client:
    # Without retry options, the SDK answers a lost connection by sleeping for up to ten seconds.
    options = types.HttpOptions(base_url=access.url, retry_options=types.HttpRetryOptions(attempts=1))
    return genai.Client(
        vertexai=vertex,
        api_key=access.key,
        project=access.project,
        location=access.location,
        http_options=options,
    )


def google_error(error: errors.APIError | GoogleAuthError) -> ModelError:
    if isinstance(error, GoogleAuthError):
        return ModelError("rejected", "Google's default credentials are missing or were refused.", "key")
    return http_error(error.code or 500, str(error.details), getattr(error.response, "headers", {}))


class Gemini:
    def __init__(self, model_id: str, access: Access, *, vertex: bool) -> None:
        self.thinks = True
        self.takes_prefill = False  # The last turn must be the user's.
        self._id = model_id
        # This is the lowest level that every current model accepts. Flash refuses `minimal`.
        self._thinking: types.ThinkingConfig | None = types.ThinkingConfig(
            thinking_level=types.ThinkingLevel.LOW
        )
        self._client = google_client(access, vertex=vertex)

    async def generate(self, request: Request, on_text: OnText) -> Outcome:
        config, outcome, models = self._config(request), Outcome(), self._client.aio.models
        # The SDK converts these dictionaries in half the time that it takes for `types.Content`.
        contents: list[types.ContentUnionDict] = [
            types.ContentDict(role="user" if line.role == "user" else "model", parts=[{"text": line.text}])
            for line in request.lines
        ]
        try:
            if not request.stream:
                response = await models.generate_content(model=self._id, contents=contents, config=config)
                _read_chunk(response, outcome, on_text)
            else:
                async for chunk in await models.generate_content_stream(
                    model=self._id, contents=contents, config=config
                ):
                    _read_chunk(chunk, outcome, on_text)
        except errors.APIError as error:
            if error.code == 400 and config.thinking_config and "thinking" in (error.message or "").lower():
                self._thinking = None
                raise OptionRefused from None
            raise google_error(error) from None
        except GoogleAuthError as error:
            raise google_error(error) from None
        except aiohttp.ClientError:
            raise disconnected() from None
        except TypeError, ValueError:  # The SDK converts a response before it validates it.
            raise unreadable() from None
        return outcome

    async def close(self) -> None:
        await self._client.aio.aclose()
        self._client.close()

    def _config(self, request: Request) -> types.GenerateContentConfig:
        sampling: dict[str, Any] = {
            name: value for name, value in request.sampling.items() if name in SAMPLING
        }
        return types.GenerateContentConfig(
            **sampling,
            system_instruction=request.system or None,
            max_output_tokens=request.max_tokens,
            thinking_config=self._thinking,
            response_mime_type="application/json" if request.wants_json else None,
            response_json_schema=request.schema,
            automatic_continuation=False,
            automatic_function_calling=types.AutomaticFunctionCallingConfig(disable=True),
        )


def _read_chunk(response: types.GenerateContentResponse, outcome: Outcome, on_text: OnText) -> None:
    if response.prompt_feedback and response.prompt_feedback.block_reason:
        outcome.finish = "blocked"
    if usage := response.usage_metadata:
        outcome.input_tokens = usage.prompt_token_count or outcome.input_tokens
        outcome.cached_tokens = usage.cached_content_token_count or outcome.cached_tokens
        written = (usage.candidates_token_count or 0) + (usage.thoughts_token_count or 0)
        outcome.output_tokens = written or outcome.output_tokens
    for candidate in response.candidates or ():
        for part in (candidate.content and candidate.content.parts) or ():
            on_text("" if part.thought else part.text or "")
        if candidate.finish_reason:
            outcome.finish = FINISHES.get(candidate.finish_reason.value)
