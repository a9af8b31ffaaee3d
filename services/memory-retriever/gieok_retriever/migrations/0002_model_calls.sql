-- Calls to a remote embedder. The local encoder costs no money, and is not counted.
CREATE TABLE model_calls (
    user_id uuid NOT NULL,
    at timestamptz NOT NULL,
    input_tokens int NOT NULL,
    output_tokens int NOT NULL,
    model text NOT NULL,
    id uuid NOT NULL,
    failed boolean,
    paid boolean NOT NULL
);
CREATE INDEX model_calls_unpaid ON model_calls (user_id, at);
CREATE INDEX model_calls_by_time ON model_calls USING brin (at);
