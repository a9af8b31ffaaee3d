"""Reports read statements, spending and the history of prices, and take no lock."""
