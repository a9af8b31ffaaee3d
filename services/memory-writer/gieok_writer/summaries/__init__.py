"""This package summarizes a window, with a model or quotations, and rolls up episodes and arcs."""
