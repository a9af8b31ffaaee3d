"""This package holds the web client, and the routes that serve it."""
