"""Changing wallets: each order is put to its rule under the wallet's lock, and committed."""
