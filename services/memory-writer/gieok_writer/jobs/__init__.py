"""The queue of windows: taking them in, leasing them, paying for them and committing their results."""
