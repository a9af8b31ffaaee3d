"""Character cards and lorebooks as files, and the reading of JSON that chat files share with them."""
