"""Conversations and their messages, as they are read."""
