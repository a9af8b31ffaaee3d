from datetime import datetime
from typing import Annotated

from pydantic import Field

from gieok_gateway.base.api import Answer, Body, Filled, up_to

RULES_CHARACTERS = 8_000
STYLE_HEADING = (
    "# Default style\nUnlike the rules above, these are defaults. Where the character sheet, the user's own"
    " notes and standing requests, or instructions further down ask for something else, follow those."
)


class RulesDraft(Body):
    safety: Annotated[str, *up_to(RULES_CHARACTERS, strip=True), Filled]
    """This opens every prompt, and nothing may override it."""
    style: Annotated[str, *up_to(RULES_CHARACTERS, strip=True)]
    """A card, a user or a client's preset may override this."""
    version: Annotated[int, Field(ge=0, lt=2**31)] | None = None
    """Give the version that you edited. If another has been saved since, the answer is 409."""


class Rules(Answer):
    version: int
    """Version 0 is built in, or is GIEOK_RULES_FILE."""
    safety: str
    style: str
    at: datetime | None

    @property
    def text(self) -> str:
        """Every prompt begins with this."""
        return f"{self.safety}\n\n{STYLE_HEADING}\n{self.style}" if self.style else self.safety
