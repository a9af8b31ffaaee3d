"""This module counts the tokens of a model call. It is the only place that estimates usage."""

from collections.abc import Iterable

from gieok_contracts.models import Rates
from gieok_models.interface import ModelError, Observer, Prompt, Usage
from gieok_models.provider import OnText, Outcome, Provider, Request
from gieok_models.tokens import estimate_tokens

RATE_TOKENS = 1_000_000


def estimate_usage(sent: Iterable[str], received: str = "") -> Usage:
    """Estimate the usage of a request that has not been sent yet, or whose server reported none."""
    return Usage(sum(map(estimate_tokens, sent)), estimate_tokens(received))


def priced(input_tokens: int, output_tokens: int, cached_tokens: int, rates: Rates | None) -> Usage:
    if rates is None:
        return Usage(input_tokens, output_tokens, cached_tokens)
    cached_rate = rates.input if rates.cached is None else rates.cached
    read = (input_tokens - cached_tokens) * rates.input + cached_tokens * cached_rate
    return Usage(
        input_tokens, output_tokens, cached_tokens, (read + output_tokens * rates.output) / RATE_TOKENS
    )


class MeteredCall:
    """A call sends the requests for one prompt, retries included, and reports each to the observer."""

    def __init__(self, model: str, rates: Rates | None, prompt: Prompt, observer: Observer | None) -> None:
        self.prompt = prompt
        self.usage = Usage()
        """This is the usage of the latest request that has ended, even if it failed or was cancelled."""
        self._model, self._rates, self._observer = model, rates, observer

    async def send(self, provider: Provider, request: Request, on_text: OnText) -> Outcome:
        pieces: list[str] = []

        def record(piece: str) -> None:
            pieces.append(piece)
            on_text(piece)

        sent = estimate_usage(self.prompt.texts).input_tokens
        if self._observer:
            await self._observer.starting(self._model, sent)
        outcome, rejected = Outcome(), False
        try:
            outcome = await provider.generate(request, record)
        except ModelError as error:
            rejected = not pieces and error.cause != "blocked"
            raise
        finally:
            read = outcome.input_tokens or sent
            written = outcome.output_tokens or estimate_tokens("".join(pieces))
            cached = min(outcome.cached_tokens, read)
            self.usage = Usage() if rejected else priced(read, written, cached, self._rates)
            if self._observer:
                self._observer.ended(self.usage)
        return outcome
