"""Characters, and what their texts, macros and lore become in a prompt."""
