-- A call is written down before it is made, so that no crash can hide it.
ALTER TABLE model_calls
    ADD id uuid,
    ADD failed boolean DEFAULT false,  -- Null while it is under way, or if its process died.
    ADD paid boolean NOT NULL DEFAULT true;  -- What is not paid counts towards the user's daily quota.

-- With these, any replica can keep and charge a reply whose own process has died.
ALTER TABLE generations
    ADD recoverable boolean NOT NULL DEFAULT false,
    ADD streamed boolean NOT NULL DEFAULT false,  -- Someone reads it as it is written.
    ADD model text,
    ADD reason text,
    ADD amount bigint NOT NULL DEFAULT 0;

-- A prompt is out of date if this has grown since the prompt's story was read.
ALTER TABLE stories ADD retractions int NOT NULL DEFAULT 0;

ALTER TABLE batches
    ADD paid_repairs smallint NOT NULL DEFAULT 0,  -- How often a paid model may still repair it for nothing.
    ADD queued boolean NOT NULL DEFAULT false;  -- An edit that went as an event, and is never given up.
