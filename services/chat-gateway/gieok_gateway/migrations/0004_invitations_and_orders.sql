-- An invitation expires as a session does, but it never outlives a new password.
ALTER TABLE tokens
    ADD invitation boolean NOT NULL DEFAULT false,
    ADD may_be_link boolean NOT NULL DEFAULT false;

-- The admin page of 0.1.0 put an account's first key in its sign-in link. Programs hold such keys too, and
-- nothing tells the two apart. So they stay, and the page offers to revoke one when a password is set.
UPDATE tokens SET may_be_link = true FROM users
WHERE tokens.user_id = users.user_id AND tokens.name = 'first' AND tokens.created_at = users.created_at;

-- An order to the ledger that came without a key, from when it is sent until its outcome is known.
CREATE TABLE open_orders (
    user_id uuid NOT NULL REFERENCES users ON DELETE CASCADE,
    key text NOT NULL,
    digest bytea NOT NULL,
    awaited_until timestamptz NOT NULL,
    PRIMARY KEY (user_id, key)
);
