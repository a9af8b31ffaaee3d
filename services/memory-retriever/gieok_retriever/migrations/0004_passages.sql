-- A message is indexed by passage. Where `passages` is null, the indexer has yet to cut the message.
ALTER TABLE messages ADD COLUMN passages bytea;
ALTER TABLE vectors ADD COLUMN passage smallint NOT NULL DEFAULT 0;
