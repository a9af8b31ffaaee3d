CREATE UNIQUE INDEX CONCURRENTLY vectors_by_passage ON vectors (user_id, story_id, number, passage);
