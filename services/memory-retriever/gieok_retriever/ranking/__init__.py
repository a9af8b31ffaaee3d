"""This package chooses what a turn recalls. It does no I/O."""
