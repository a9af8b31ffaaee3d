"""Other packages may use this SQL in their queries on `users`."""

STORED_BYTES = """
    1024 * (users.kilobytes + (
        SELECT coalesce(sum(kilobytes), 0)::bigint FROM storage_changes c WHERE c.user_id = users.user_id
    ))
"""
