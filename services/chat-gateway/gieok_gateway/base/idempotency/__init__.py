"""This package carries out a repeated request only once."""
