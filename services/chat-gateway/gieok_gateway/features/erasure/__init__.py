"""A user or an admin can erase an account from every service."""
