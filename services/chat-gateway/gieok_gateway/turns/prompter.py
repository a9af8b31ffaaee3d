"""Keeps a turn's prompt fitted to whichever model is to read it."""

from dataclasses import dataclass, replace

from gieok_gateway.catalog.models.chat import Catalog, ChatModels, OpenModel
from gieok_gateway.catalog.models.schemas import DEFAULT_MODEL
from gieok_gateway.catalog.rules.versions import RuleVersions
from gieok_gateway.settings import Settings
from gieok_gateway.turns.budget import Budget
from gieok_gateway.turns.inputs import PromptInputs
from gieok_gateway.turns.loader import PromptLoader
from gieok_gateway.turns.requests import TurnRequest
from gieok_models.fitting import Fitting
from gieok_models.interface import Prompt, TooLong
from gieok_models.tokens import estimate_tokens
from gieok_runtime.database import Database


@dataclass(frozen=True)
class Prompters:
    database: Database
    models: ChatModels
    rules: RuleVersions
    loader: PromptLoader
    settings: Settings

    async def begin[Inputs: PromptInputs | None](self, request: TurnRequest[Inputs]) -> Prompter[Inputs]:
        """Loads a turn's inputs, with the models and the rules that are in force."""
        inputs = await request.load(self.loader)
        async with self.database.connection() as db:
            catalog, rules = await self.models.catalog(db), await self.rules.current(db)
        return Prompter(self, request, inputs, catalog, rules.text)


class Prompter[Inputs: PromptInputs | None]:
    """Call `aim` and then `recall` before the first prompt for each model."""

    def __init__(
        self, shared: Prompters, request: TurnRequest[Inputs], inputs: Inputs, catalog: Catalog, rules: str
    ) -> None:
        self._shared, self._request, self._rules = shared, request, rules
        self.inputs, self.catalog = inputs, catalog
        self._choice = request.choice(inputs)
        self.chosen = catalog.get(self._choice.chat_model) or catalog[DEFAULT_MODEL]
        self._fitting: Fitting | None = None

    def aim(self, model: OpenModel | None) -> None:
        """Fits the inputs to a model. Without one, only the server's own caps apply."""
        self._entry = model.entry if model else self.chosen
        longest = self._shared.models.reply_tokens(self._entry)
        self._reply_tokens = min(self._choice.reply_tokens or longest, longest)
        sample = [self._rules, *self._request.sample(self.inputs)]
        self._fitting = Fitting(model.client, self._reply_tokens, sample) if model else None
        self._fit()

    async def recall(self, *, preview: bool = False) -> None:
        """A preview assumes that a model reads the recent messages."""
        await self._shared.loader.recall(self.inputs, has_reader=preview or not self.chosen.is_none)

    async def shrink(self, error: TooLong) -> None:
        """Makes the prompt shorter, or raises the error if that has not helped."""
        if self._fitting is None:
            raise error
        self._fitting.shrink(error)
        self._fit()
        await self.recall()

    async def reload(self) -> None:
        self.inputs = await self._request.load(self._shared.loader)
        self._fit()
        await self.recall()

    def prompt(self) -> Prompt:
        """The request's own sampling outranks the conversation's, and that outranks the model's."""
        prompt = self._request.prompt(self.inputs, self._budget, self._rules, self._reply_tokens)
        chosen = {} if self._choice.temperature is None else {"temperature": self._choice.temperature}
        return replace(prompt, sampling={**self._entry.sampling.given, **chosen, **prompt.sampling})

    def _fit(self) -> None:
        settings = self._shared.settings
        room = self._fitting.room if self._fitting else settings.max_input_tokens
        self._budget = Budget(
            room - estimate_tokens(self._rules), settings.memory_tokens, settings.history_tokens
        )
        self._request.fit(self.inputs, self._budget)
