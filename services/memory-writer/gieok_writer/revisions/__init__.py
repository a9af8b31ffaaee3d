"""Every revision of memory, and those that a user makes by hand."""
