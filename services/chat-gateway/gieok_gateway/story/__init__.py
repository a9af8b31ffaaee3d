"""Every change to what was said, and what must leave memory with it."""
