"""These commands move characters and chats between files and a gateway."""
