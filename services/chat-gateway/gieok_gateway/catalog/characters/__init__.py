"""This package keeps characters, and prepares their texts for a prompt."""
