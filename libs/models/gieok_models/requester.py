"""Sends a prompt in the form that its server takes, and learns that form from the server's refusals."""

from dataclasses import replace
from typing import Any

from gieok_models.context import ContextWindow
from gieok_models.interface import Line, TooLong
from gieok_models.metering import MeteredCall
from gieok_models.provider import OnText, Outcome, Provider, Request
from gieok_models.refusals import BadRequest, ContextExceeded, OptionRefused
from gieok_models.shaping import alternate_roles


class Requester:
    def __init__(self, provider: Provider, window: ContextWindow) -> None:
        self._provider, self._window = provider, window
        self._unsupported: set[str] = set()
        self._longest_answer: int | None = None

    async def send(
        self,
        call: MeteredCall,
        on_text: OnText,
        *,
        stream: bool,
        prefill: bool = True,
        wants_json: bool = False,
        schema: dict[str, Any] | None = None,
    ) -> tuple[Outcome, TooLong | None]:
        """Return the outcome, and an error if that shows an overflow. A refused option is left out."""
        prompt, provider, window = call.prompt, self._provider, self._window
        window.require_fit(prompt, thinks=provider.thinks)
        tokens = window.answer_tokens(prompt, thinks=provider.thinks)
        request = Request(
            prompt.system,
            self._lines(call, prefill=prefill and provider.takes_prefill),
            min(tokens, self._longest_answer or tokens),
            {name: value for name, value in prompt.sampling.items() if name not in self._unsupported},
            stream,
            wants_json,
            schema,
        )
        while True:
            try:
                outcome = await call.send(provider, request, on_text)
            except OptionRefused:
                continue
            except ContextExceeded as error:
                raise window.refused(prompt, request.max_tokens, error, thinks=provider.thinks) from None
            except BadRequest as error:
                request = self._amended(call, request, error)
            else:
                return outcome, window.overflow(prompt, request.max_tokens, outcome, thinks=provider.thinks)

    def _amended(self, call: MeteredCall, request: Request, error: BadRequest) -> Request:
        """Return the request without what the server objects to, or raise the error."""
        if named := error.sampling & request.sampling.keys():
            if error.unsupported:
                self._unsupported |= named
            kept = {name: value for name, value in request.sampling.items() if name not in named}
            return replace(request, sampling=kept)
        if error.answer_tokens and error.answer_tokens < request.max_tokens:
            self._longest_answer = error.answer_tokens
            return replace(request, max_tokens=error.answer_tokens)
        if request.lines[-1].role == "assistant":
            self._provider.takes_prefill = not (error.prefill and error.unsupported)
            return replace(request, lines=self._lines(call, prefill=False))
        raise error

    @staticmethod
    def _lines(call: MeteredCall, *, prefill: bool) -> list[Line]:
        """Without `prefill`, the model is shown those words as its own, and is asked to continue."""
        lines, begun = call.prompt.lines, Line("assistant", call.prompt.prefill)
        if prefill and begun.text.strip():
            return [*alternate_roles(lines), begun]
        return alternate_roles([*lines, begun])
