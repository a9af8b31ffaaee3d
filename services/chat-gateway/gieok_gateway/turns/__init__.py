"""A turn: the lock, the briefing, the prompt, the stream and the stored reply."""
