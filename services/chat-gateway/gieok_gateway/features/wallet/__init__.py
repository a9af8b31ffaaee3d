"""These routes check who asks about gems, and pass the request on. billing-ledger decides everything."""
