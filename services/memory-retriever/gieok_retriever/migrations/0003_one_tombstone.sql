-- Replicas of 0.1.0 still read this column during a rolling upgrade, so only a later release can drop it.
COMMENT ON COLUMN stories.purged IS 'Unused. The table purges holds the tombstone.';
