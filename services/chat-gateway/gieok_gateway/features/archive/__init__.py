"""This package exports all of a user's data as one ZIP file."""
