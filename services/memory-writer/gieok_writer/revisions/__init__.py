"""This package stores revisions, reads them for a summary, and makes those of a hand edit."""
