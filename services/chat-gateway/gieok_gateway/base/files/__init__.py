"""These modules read the JSON in users' files, and serve downloads."""
