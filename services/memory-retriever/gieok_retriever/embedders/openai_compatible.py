"""Gets embeddings from any server that speaks OpenAI's protocol."""

from collections.abc import Sequence

from openai import AsyncOpenAI

from gieok_models.access import Access
from gieok_models.openai_compatible import headers_for
from gieok_retriever.embedders.remote import RemoteEmbedder


class OpenAIEmbedder(RemoteEmbedder):
    def __init__(self, model: str, access: Access) -> None:
        self.name, self._model = f"openai:{model}", model
        self._client = AsyncOpenAI(
            api_key=access.key, base_url=access.url, default_headers=headers_for(access), max_retries=0
        )

    async def request(self, texts: Sequence[str]) -> Sequence[Sequence[float]]:
        answer = await self._client.embeddings.create(
            model=self._model, input=list(texts), encoding_format="float"
        )
        return [item.embedding for item in sorted(answer.data, key=lambda item: item.index)]

    async def close(self) -> None:
        await self._client.close()
