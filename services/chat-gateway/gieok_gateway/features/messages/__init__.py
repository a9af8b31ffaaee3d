"""These routes answer with messages, which need memory for their affinity."""
