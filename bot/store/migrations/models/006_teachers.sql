-- Quizzes use only library corpora and what a teacher sent. Of older sources, only the terminal's
-- are known to be a teacher's.
ALTER TABLE sources ADD by_teacher INTEGER NOT NULL DEFAULT 0;
UPDATE sources SET by_teacher = 1 WHERE owner IS NULL;

-- Whether the bot gives playful replies. NULL is the parent's answer, or yes.
ALTER TABLE channels ADD replies INTEGER;

-- A thread with a filter of its own gets the words that its channel has masked since.
UPDATE channels AS thread SET filter = json_set(thread.filter, '$.added', json((
    SELECT json_group_array(value) FROM (
        SELECT value FROM json_each(thread.filter, '$.added')
        UNION SELECT value FROM json_each(parent.filter, '$.added')
        EXCEPT SELECT value FROM json_each(thread.filter, '$.allowed')
    )
)))
FROM channels parent
WHERE parent.id = thread.parent AND thread.filter IS NOT NULL AND parent.filter IS NOT NULL;
