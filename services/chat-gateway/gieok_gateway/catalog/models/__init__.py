"""This package keeps the models that the operator offers, each with its price."""
