"""Layer 4 holds the gateway's copy of memory: the blocks of a prompt, recall, the panel and edits by hand."""
