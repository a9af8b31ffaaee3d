"""This package sends the events that keep a user's devices in step."""
