"""Gets embeddings of 768 dimensions from Gemini."""

from collections.abc import Sequence

from google.genai import types

from gieok_models.access import Access
from gieok_models.gemini import google_client
from gieok_retriever.embedders.remote import RemoteEmbedder

DIMENSIONS = 768


class GeminiEmbedder(RemoteEmbedder):
    # The model takes its task from a prefix, and ignores `task_type`.
    query_prefix, document_prefix = "task: search result | query: ", "title: none | text: "

    def __init__(self, model: str, access: Access) -> None:
        self.name, self._model = f"gemini:{model}", model
        self._client = google_client(access, vertex=False)

    async def request(self, texts: Sequence[str]) -> Sequence[Sequence[float]]:
        # Plain strings would be taken for the parts of one content, and get one vector.
        contents: list[types.ContentUnion] = [types.Content(parts=[types.Part(text=text)]) for text in texts]
        answer = await self._client.aio.models.embed_content(
            model=self._model,
            contents=contents,
            config=types.EmbedContentConfig(output_dimensionality=DIMENSIONS),
        )
        return [embedding.values or [] for embedding in answer.embeddings or []]

    async def close(self) -> None:
        await self._client.aio.aclose()
