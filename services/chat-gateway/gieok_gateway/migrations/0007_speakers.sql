-- An empty speaker is the conversation's own user or character, as the role says.
ALTER TABLE messages
    ADD speaker text NOT NULL DEFAULT '',
    ADD narration boolean NOT NULL DEFAULT false;
