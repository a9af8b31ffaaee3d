-- What a hand edit took over from the model. It holds numbers and hashes, and no text.
CREATE TABLE claims (
    user_id uuid NOT NULL,
    story_id uuid NOT NULL,
    number int NOT NULL,  -- of the edit
    key text NOT NULL,
    origin int4multirange NOT NULL,  -- the messages that the block came from
    mutes int4multirange NOT NULL DEFAULT '{}',
    words int[] NOT NULL DEFAULT '{}',
    struck int[] NOT NULL DEFAULT '{}',
    deletes boolean NOT NULL,
    lapses boolean NOT NULL DEFAULT false,
    PRIMARY KEY (user_id, story_id, number),
    FOREIGN KEY (user_id, story_id, number) REFERENCES batches ON DELETE CASCADE
);

-- A retelling writes only the detail of a window again.
ALTER TABLE batches ADD retelling boolean NOT NULL DEFAULT false;

-- An earlier edit of a summary depended on the summary's messages. It now only records them, and keeps its place.
WITH edits AS (
    SELECT user_id, story_id, batch, id, int4multirange(int4range(batch, batch + 1)) AS own, (
        SELECT min((told.body::jsonb->>'position')::int) FROM revisions told
        WHERE (told.user_id, told.story_id, told.key) = (edit.user_id, edit.story_id, edit.key)
            AND told.sources <@ edit.sources
    ) AS told_at
    FROM revisions edit
    WHERE key LIKE ANY ('{detail:%,episode:%,arc:%}') AND key <> 'detail:hand-' || batch
        AND body::jsonb ? 'by_hand' AND NOT body::jsonb ? 'retired'
)
UPDATE revisions r SET sources = own, anchor = sources - own, body = (
    body::jsonb || jsonb_build_object(
        'sources', jsonb_build_array(jsonb_build_array(r.batch, r.batch + 1)),
        'anchor', (SELECT jsonb_agg(jsonb_build_array(lower(span), upper(span))) FROM unnest(sources - own) span),
        'told_at', told_at
    )
)::text
FROM edits
WHERE (r.user_id, r.story_id, r.batch, r.id) = (edits.user_id, edits.story_id, edits.batch, edits.id) AND sources <> own;

-- An earlier edit came from its whole window. A deletion that hides the user's own text must stay for good.
INSERT INTO claims (user_id, story_id, number, key, origin, deletes)
SELECT user_id, story_id, batch, key, anchor, body::jsonb ? 'retired' AND NOT EXISTS (
    SELECT FROM revisions own
    WHERE (own.user_id, own.story_id, own.key) = (edit.user_id, edit.story_id, edit.key)
        AND own.body::jsonb ? 'by_hand' AND NOT own.body::jsonb ? 'retired'
)
FROM revisions edit
WHERE NOT isempty(anchor)
    AND EXISTS (SELECT FROM batches b WHERE (b.user_id, b.story_id, b.number) = (edit.user_id, edit.story_id, edit.batch));

-- An earlier pin had no text of its own. It gets that of its block, so that a repair cannot take it away.
WITH pins AS (
    SELECT pin.user_id, pin.story_id, pin.batch, pin.id, told.body::jsonb AS told
    FROM revisions pin
    CROSS JOIN LATERAL (
        SELECT body FROM revisions r
        WHERE (r.user_id, r.story_id, r.key) = (pin.user_id, pin.story_id, pin.key) AND r.has_text
            AND r.batch < pin.batch AND (r.sources && pin.anchor OR r.anchor && pin.anchor)
            AND EXISTS (
                SELECT FROM timelines t WHERE (t.user_id, t.story_id) = (pin.user_id, pin.story_id)
                    AND t.live @> (r.sources + pin.sources)
            )
        ORDER BY (body::jsonb->>'position')::int DESC, body::jsonb ? 'by_hand' DESC, r.batch DESC LIMIT 1
    ) told
    WHERE NOT isempty(pin.anchor) AND NOT pin.has_text AND pin.body::jsonb ? 'pinned'
        AND NOT pin.body::jsonb ? 'retired'
)
UPDATE revisions r SET has_text = true, body = (
    r.body::jsonb || jsonb_build_object('text', told->'text', 'keeps_text', true, 'told_at', told->'position')
)::text
FROM pins WHERE (r.user_id, r.story_id, r.batch, r.id) = (pins.user_id, pins.story_id, pins.batch, pins.id);
