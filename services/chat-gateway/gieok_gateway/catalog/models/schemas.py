from typing import Annotated

from pydantic import AfterValidator, Field

from gieok_gateway.base.api import Answer, Body, Name
from gieok_models.specs import parse_spec

FREE_MODEL = "default"


class SummaryModelDraft(Body):
    name: Name
    spec: Annotated[Name, AfterValidator(lambda spec: str(parse_spec(spec)))]
    price_reason: Name | None = Field(None, description="The price of 1,000 tokens. Null is free.")


class SummaryModel(Answer):
    id: str
    name: str
    spec: str
    price_reason: str | None


class SummaryModelOffer(Answer):
    id: str
    name: str
    gems_per_1000_tokens: int
