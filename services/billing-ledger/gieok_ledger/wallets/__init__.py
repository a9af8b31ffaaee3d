"""This package changes wallets. It applies each order's rule under the wallet's lock, and commits."""
