"""This package measures recall on conversations with known answers."""
