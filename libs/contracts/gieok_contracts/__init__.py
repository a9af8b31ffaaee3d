"""This package defines what the services say to each other. It depends on pydantic alone."""
