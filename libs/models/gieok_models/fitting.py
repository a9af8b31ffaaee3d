"""Shrinks the room for one prompt until its model takes it."""

from collections.abc import Sequence

from gieok_models.interface import Model, TooLong

ATTEMPTS = 12
SHRINK_RATIO = 0.95


class Fitting:
    """Build a prompt within `room`. If the model finds it too long, call `shrink` and build it again."""

    def __init__(self, model: Model, answer_tokens: int, sample: Sequence[str] = ()) -> None:
        self.room = model.room(answer_tokens, sample)
        self._model, self._attempts = model, 1

    def shrink(self, error: TooLong) -> None:
        """Raise the error if shrinking has not helped."""
        if self._attempts == ATTEMPTS:
            self._model.state.failed(error.reason, str(error))
            raise error
        self._attempts += 1
        self.room = int(SHRINK_RATIO * min(self.room, error.room))

    def renew(self) -> None:
        """Begin on another prompt, with the room that the last one ended with."""
        self._attempts = 1
