"""The rules decide what may happen to a wallet, and which entries that makes. They do no I/O."""
