"""All of a user's data, as one ZIP file."""
