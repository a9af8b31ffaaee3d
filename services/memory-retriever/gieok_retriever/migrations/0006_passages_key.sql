ALTER TABLE vectors DROP CONSTRAINT vectors_pkey, ADD PRIMARY KEY USING INDEX vectors_by_passage;
