"""Checks what the routes of chat models and of summary models have in common."""

from typing import Annotated

from litestar.params import PathParameter

from gieok_gateway.base.charges.billing import Billing
from gieok_gateway.catalog.models.schemas import MODEL_ID
from gieok_runtime.problems import Invalid

ModelPath = Annotated[str, PathParameter(pattern=MODEL_ID)]


async def require_price(billing: Billing, reason: str | None) -> None:
    if reason and reason not in await billing.known_prices():
        raise Invalid("price_reason: set that price first, with PUT /v1/admin/prices/{reason}.")
