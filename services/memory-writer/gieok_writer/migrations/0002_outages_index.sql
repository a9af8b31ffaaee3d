-- A summary that succeeds wakes the jobs that an outage of the model failed.
CREATE INDEX CONCURRENTLY jobs_in_outage ON jobs (outage_at) WHERE outage_at IS NOT NULL;
