-- Whether others may read what the model is told of a published character. The starters show theirs.
ALTER TABLE characters ADD show_definition boolean NOT NULL DEFAULT false;

UPDATE characters SET show_definition = true WHERE user_id IS NULL;
