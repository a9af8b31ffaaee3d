"""This package keeps users, with their logins, passwords and tokens."""
