-- An event that has left the outbox stays here, once for each consumer, until that consumer confirms it.
CREATE TABLE deliveries (
    LIKE outbox INCLUDING DEFAULTS,
    consumer text NOT NULL,
    due_at timestamptz NOT NULL,  -- From then on it counts as lost, and is handed over without the broker.
    failures int NOT NULL DEFAULT 0,
    PRIMARY KEY (user_id, id, consumer)
) WITH (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 2000);
CREATE INDEX deliveries_due ON deliveries (consumer, topic, due_at, id);
