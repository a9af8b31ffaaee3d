"""Users: who is calling, how they sign in, and what they and an admin can change."""
