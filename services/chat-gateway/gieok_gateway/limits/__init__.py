"""How much a user may ask for, and how often passwords may be guessed."""
