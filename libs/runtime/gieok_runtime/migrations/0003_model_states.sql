-- What calls have shown about each model. Replicas share it here, and it outlives them.
CREATE TABLE model_states (key text PRIMARY KEY, state jsonb NOT NULL);
