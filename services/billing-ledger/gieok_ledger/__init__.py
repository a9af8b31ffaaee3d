"""billing-ledger keeps wallets, lots, holds and prices."""
