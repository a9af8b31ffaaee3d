"""This package keeps the operator's rules, which open every prompt."""
