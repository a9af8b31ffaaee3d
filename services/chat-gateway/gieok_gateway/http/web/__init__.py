"""The web client, and the routes that serve it."""
