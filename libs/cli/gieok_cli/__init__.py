"""This package is the `gieok` command."""
