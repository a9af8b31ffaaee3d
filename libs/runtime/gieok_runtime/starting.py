"""The error that stops a service from starting. Commands catch it, so it is quick to import."""


class CannotStart(Exception):
    """The message is one sentence that tells the operator what to do."""
