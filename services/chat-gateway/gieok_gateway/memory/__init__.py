"""The gateway's copy of memory: what stands in a prompt, recall, the panel and edits by hand."""
