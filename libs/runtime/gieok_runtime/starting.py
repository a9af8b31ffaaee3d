"""Defines the error that stops a service from starting, apart so that commands can import it quickly."""


class CannotStart(Exception):
    """The message is one sentence that tells the operator what to do."""
