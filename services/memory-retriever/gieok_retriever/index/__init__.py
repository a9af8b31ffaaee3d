"""This package fills the index from events, and caches the stories that a replica searches."""
