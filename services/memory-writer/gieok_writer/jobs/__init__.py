"""This package is the queue of windows: it adds jobs, leases them, pays and commits their results."""
