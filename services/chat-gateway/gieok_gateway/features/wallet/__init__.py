"""Gems in the public API. billing-ledger decides everything: these routes check who asks, and pass it on."""
