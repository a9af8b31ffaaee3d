-- Messages that were imported earlier have their speaker only in the file's row.
WITH imported AS (
    SELECT user_id, id, conversation_id, role = 'assistant' AND NOT hidden AS reply,
        left(btrim(regexp_replace(coalesce(file_row ->> 'name', ''), '\s+', ' ', 'g')), 200) AS name,
        coalesce(file_row #>> '{extra,type}' = 'narrator', false) AS narration
    FROM messages,
        coalesce(origin #> '{file,row}', jsonb_path_query_first(others, '$[*].origin.file.row')) AS file_row
    WHERE file_row IS NOT NULL
), group_chats AS (
    SELECT user_id, conversation_id FROM imported WHERE reply AND NOT narration AND name <> ''
    GROUP BY user_id, conversation_id HAVING count(DISTINCT name) > 1
)
UPDATE messages
SET narration = imported.narration, speaker = CASE WHEN imported.narration THEN '' ELSE name END
FROM imported
WHERE (messages.user_id, messages.id) = (imported.user_id, imported.id)
    AND (imported.narration OR reply AND (imported.user_id, imported.conversation_id) IN (TABLE group_chats));
