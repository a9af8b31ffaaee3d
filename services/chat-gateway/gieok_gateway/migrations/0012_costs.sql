ALTER TABLE model_calls
    ADD cached_tokens int NOT NULL DEFAULT 0,
    ADD cost double precision;  -- In money, at the rates of its moment. Null if the model had none.
