"""Character cards, lorebooks and avatars are imported and exported as files."""
