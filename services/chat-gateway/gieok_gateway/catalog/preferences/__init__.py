"""This package keeps what a user chooses: personas and settings."""
