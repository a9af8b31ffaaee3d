"""The audit imports nothing from the ledger, so that a mistake there is not repeated here."""
