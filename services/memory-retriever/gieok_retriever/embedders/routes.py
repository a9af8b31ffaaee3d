"""Serves the internal endpoint that tests the embedder with one real call."""

from litestar import post
from litestar.handlers import HTTPRouteHandler

from gieok_contracts.models import Checks
from gieok_models.checks import Finding, run_check
from gieok_models.interface import ModelError
from gieok_retriever.embedders.interface import Embedder, EmbedderFailed

SAMPLE = "My cat is called Mochi. 우리 고양이 이름은 모찌야."


def check_route(embedder: Embedder) -> HTTPRouteHandler:
    async def embed() -> Finding:
        try:
            (embedding,) = await embedder.queries([SAMPLE])
        except EmbedderFailed as error:
            raise ModelError("unavailable", error.detail, error.reason) from None
        return Finding(f"It gave a vector of {len(embedding.vector):,} dimensions.")

    @post("/check", status_code=200)
    async def check() -> Checks:
        return Checks(model=embedder.name, items=[await run_check("embedding", embed())])

    return check
