-- A call is written down before it is made, so that no crash can hide it.
ALTER TABLE model_calls
    ADD id uuid,
    ADD failed boolean DEFAULT false,  -- Null while it is under way, or if its process died.
    ADD paid boolean NOT NULL DEFAULT true;  -- What is not paid counts towards the user's daily quota.

ALTER TABLE jobs
    ADD outage_at timestamptz,  -- When the model last failed it for a cause that passes, such as a rate limit.
    ADD wakes int NOT NULL DEFAULT 0;  -- How often another job's success has brought its redo forward.
UPDATE jobs SET outage_at = now() WHERE redo_at > now() AND NOT refused;
