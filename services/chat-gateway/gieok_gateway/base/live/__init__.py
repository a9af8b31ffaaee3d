"""The events that keep a user's devices in step."""
