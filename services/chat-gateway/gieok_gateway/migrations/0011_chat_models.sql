-- The row `default` adds to GIEOK_MODEL, and need not exist.
CREATE TABLE chat_models (id text PRIMARY KEY, definition jsonb NOT NULL);

ALTER TABLE summary_models
    ADD base_url text,
    ADD key_variable text,
    ADD context_tokens int,
    ADD max_input_tokens int,
    ADD cost jsonb;

-- Null means the default.
ALTER TABLE conversations
    ADD chat_model text REFERENCES chat_models ON DELETE SET NULL,
    ADD temperature double precision,
    ADD reply_tokens int;

-- `text` begins at this offset of the stream. What came before it was taken back.
ALTER TABLE generations ADD start int NOT NULL DEFAULT 0;

-- The highest version is in force. Without any, the rules come from a file.
CREATE TABLE rules (
    version int PRIMARY KEY,
    safety text NOT NULL,
    style text NOT NULL,
    at timestamptz NOT NULL DEFAULT now()
);

-- The operator has switched these features off.
CREATE TABLE switched_off (feature text PRIMARY KEY);
