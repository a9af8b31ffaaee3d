"""This package gives language models one small interface, with an adapter for each provider."""
