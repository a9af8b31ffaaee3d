"""This package holds, spends and releases gems for what the gateway does."""
