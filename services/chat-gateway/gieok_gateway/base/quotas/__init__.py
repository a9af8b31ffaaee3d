"""Quotas bound what one user may store, and how often the model may work for them unpaid."""
