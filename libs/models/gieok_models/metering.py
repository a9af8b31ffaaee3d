"""This module counts the tokens of a model call. It is the only place that estimates usage."""

from collections.abc import Iterable

from gieok_models.interface import ModelError, Observer, Prompt, Usage
from gieok_models.provider import OnText, Outcome, Provider, Request
from gieok_models.tokens import estimate_tokens


def estimate_usage(sent: Iterable[str], received: str = "") -> Usage:
    """Estimate the usage of a request that has not been sent yet, or whose server reported none."""
    return Usage(sum(map(estimate_tokens, sent)), estimate_tokens(received))


class MeteredCall:
    """A call sends the requests for one prompt, retries included, and reports each to the observer."""

    def __init__(self, model: str, provider: Provider, prompt: Prompt, observer: Observer | None) -> None:
        self.prompt = prompt
        self.usage = Usage()
        """This is the usage of the latest request that has ended, even if it failed or was cancelled."""
        self._model, self._provider, self._observer = model, provider, observer

    async def send(self, request: Request, on_text: OnText) -> Outcome:
        pieces: list[str] = []

        def record(piece: str) -> None:
            pieces.append(piece)
            on_text(piece)

        if self._observer:
            await self._observer.starting(self._model, estimate_usage(self.prompt.texts).input_tokens)
        outcome, rejected = Outcome(), False
        try:
            outcome = await self._provider.generate(request, record)
        except ModelError as error:
            rejected = not pieces and error.cause != "blocked"
            raise
        finally:
            estimate = estimate_usage(self.prompt.texts, "".join(pieces))
            input_tokens = outcome.input_tokens or estimate.input_tokens
            output_tokens = outcome.output_tokens or estimate.output_tokens
            self.usage = Usage() if rejected else Usage(input_tokens, output_tokens)
            if self._observer:
                self._observer.ended(self.usage.input_tokens, self.usage.output_tokens)
        return outcome
