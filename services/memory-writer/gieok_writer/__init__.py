"""memory-writer turns windows of chat into memory, and owns every revision of it.

Imports run downward: `app`, `routes`, `jobs`, `summaries`, `revisions`.
"""
