"""What may happen to a wallet, and the entries that it makes. No I/O."""
