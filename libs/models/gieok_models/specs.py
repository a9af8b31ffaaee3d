"""A spec names a model: `gemini[:ID]`, `vertex[:ID]`, `openai:ID`, `local[:FILE]` or `none`."""

from dataclasses import dataclass
from typing import Literal

DEFAULT_GEMINI = "gemini-3.8-flash"


@dataclass(frozen=True)
class Spec:
    provider: Literal["gemini", "vertex", "openai", "local", "none"]
    id: str | None = None
    """This is None for `none`, and for the default local model."""

    def __str__(self) -> str:
        return f"{self.provider}:{self.id}" if self.id else self.provider

    @property
    def name(self) -> str:
        """Users see this name. The id of a local model may be a path on the operator's disk."""
        return "local" if self.provider == "local" else str(self)


def parse_spec(text: str) -> Spec:
    provider, _, rest = text.partition(":")
    match provider.strip().lower(), rest.strip() or None:
        case "gemini", name:
            return Spec("gemini", name or DEFAULT_GEMINI)
        case "vertex", name:
            return Spec("vertex", name or DEFAULT_GEMINI)
        case "openai", None:
            raise ValueError("An OpenAI-compatible model needs its id, as in openai:ID.")
        case "openai", name:
            return Spec("openai", name)
        case "local", name:
            return Spec("local", name)
        case "none", None:
            return Spec("none")
    raise ValueError(
        f"{text!r} is not a model: use gemini[:ID], vertex[:ID], openai:ID, local[:FILE] or none."
    )
