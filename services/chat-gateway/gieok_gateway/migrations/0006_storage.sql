-- What a user stores is `users.kilobytes` and the changes that have not been added to it yet. Triggers note
-- those, so that no way of writing can forget to. They only insert, so that no write waits for another.
ALTER TABLE users ADD kilobytes bigint NOT NULL DEFAULT 0;

CREATE TABLE storage_changes (user_id uuid NOT NULL, kilobytes bigint NOT NULL)
WITH (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 2000);
CREATE INDEX storage_changes_of_user ON storage_changes (user_id);

CREATE FUNCTION message_bytes(text text, origin jsonb, others jsonb) RETURNS int LANGUAGE sql IMMUTABLE
    RETURN octet_length(text) + octet_length(origin::text) + octet_length(others::text);

DO $$
DECLARE
    name text;
    bytes text;
    size text;
BEGIN
    FOR name, bytes IN VALUES
        ('messages', 'message_bytes(text, origin, others)'),
        ('revisions', 'octet_length(body)'),
        ('batches', '0'),
        ('selections', '16 * cardinality(revisions)'),
        ('conversations', '0'),
        ('chat_headers', 'octet_length(header::text)'),
        ('characters', 'octet_length(concat(tagline, description, greeting, scenario, examples, system_prompt,
            post_history_instructions, character_note, alternate_greetings, profile))'),
        ('cards', 'octet_length(card)'),
        ('lorebooks', 'octet_length(book)'),
        ('avatars', 'octet_length(image)'),
        ('personas', 'octet_length(description)'),
        ('settings', 'octet_length(chosen::text)'),
        ('tokens', '0')
    LOOP
        -- Each row counts a kilobyte more than its contents, for its indexes and its copies in other services.
        size := format('(%s) / 1024 + 1', bytes);
        EXECUTE format($function$
            CREATE FUNCTION count_%1$s() RETURNS trigger LANGUAGE plpgsql SET search_path FROM CURRENT AS $body$
            BEGIN
                IF TG_OP = 'INSERT' THEN
                    INSERT INTO storage_changes
                    SELECT user_id, sum(%2$s) FROM added WHERE user_id IS NOT NULL GROUP BY 1;
                ELSIF TG_OP = 'DELETE' THEN
                    INSERT INTO storage_changes SELECT user_id, -sum(%2$s) FROM gone
                    WHERE user_id IS NOT NULL AND NOT EXISTS (SELECT FROM erased_users e WHERE e.user_id = gone.user_id)
                    GROUP BY 1;
                ELSE
                    INSERT INTO storage_changes SELECT user_id, sum(size)
                    FROM (SELECT user_id, %2$s AS size FROM added UNION ALL SELECT user_id, -(%2$s) FROM gone) rows
                    WHERE user_id IS NOT NULL GROUP BY 1 HAVING sum(size) <> 0;
                END IF;
                RETURN NULL;
            END $body$;
            CREATE TRIGGER stored AFTER INSERT ON %1$s REFERENCING NEW TABLE AS added
                FOR EACH STATEMENT EXECUTE FUNCTION count_%1$s();
            CREATE TRIGGER removed AFTER DELETE ON %1$s REFERENCING OLD TABLE AS gone
                FOR EACH STATEMENT EXECUTE FUNCTION count_%1$s();
            INSERT INTO storage_changes SELECT user_id, sum(%2$s) FROM %1$s WHERE user_id IS NOT NULL GROUP BY 1;
        $function$, name, size);
        IF bytes <> '0' THEN
            EXECUTE format('CREATE TRIGGER resized AFTER UPDATE ON %1$s REFERENCING OLD TABLE AS gone NEW TABLE AS added
                FOR EACH STATEMENT EXECUTE FUNCTION count_%1$s()', name);
        END IF;
    END LOOP;
END $$;
