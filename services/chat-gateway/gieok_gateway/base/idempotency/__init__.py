"""Carrying out a repeated request only once."""
