"""An embedder turns text into vectors with the local encoder, Gemini or an OpenAI-compatible server."""
