"""Reading the books without a lock: balances, statements, spending and the history of prices."""
