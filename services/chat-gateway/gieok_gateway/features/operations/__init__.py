"""For the operator: the deployment's health, its dead letters, and rebuilding the index."""
