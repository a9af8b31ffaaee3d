-- The daily quota adds up a user's unpaid calls.
CREATE INDEX CONCURRENTLY model_calls_unpaid ON model_calls (user_id, at) WHERE NOT paid;
