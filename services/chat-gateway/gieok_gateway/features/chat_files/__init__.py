"""Chats as files: SillyTavern's and RisuAI's, imported and exported."""
