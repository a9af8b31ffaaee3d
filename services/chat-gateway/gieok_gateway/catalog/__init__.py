"""Layer 2 holds what a chat is set up from: characters, lore, personas, settings and models."""
