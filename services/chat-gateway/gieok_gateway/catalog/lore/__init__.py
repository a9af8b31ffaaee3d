"""A lorebook is parsed once, and its entries are matched against the latest messages of each turn."""
