"""Each request's caller is identified here, and the request is held to that user's limits."""
