"""Other packages may use this SQL in their queries on `users`."""

USER = "user_id AS id, users.name, admin, time_zone, users.created_at"
