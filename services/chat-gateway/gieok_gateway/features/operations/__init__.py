"""This package gives the operator the deployment's health, its dead letters, and a rebuild of the index."""
