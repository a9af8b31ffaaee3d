"""Holding, spending and releasing gems for what the gateway does."""
