-- Who else sent a file or corpus that the channel already had. If its owner takes it back, it
-- passes to the first of them.
CREATE TABLE claims (
    source INTEGER NOT NULL REFERENCES sources ON DELETE CASCADE,
    owner INTEGER NOT NULL,
    kind TEXT NOT NULL,
    title TEXT NOT NULL,
    charge INTEGER NOT NULL,
    UNIQUE (source, owner)
);

-- A thread has its parent's lock until it is given one of its own.
ALTER TABLE channels RENAME locked TO was_locked;
ALTER TABLE channels ADD locked INTEGER;
UPDATE channels SET locked = nullif(was_locked, 0);
ALTER TABLE channels DROP was_locked;

-- It has a row while the file may hold traces of something deleted (bot/store/wipe.py).
CREATE TABLE wipe_due (due INTEGER PRIMARY KEY);
INSERT INTO wipe_due SELECT 1 FROM sqlite_sequence;

CREATE TRIGGER source_traces AFTER DELETE ON sources BEGIN REPLACE INTO wipe_due VALUES (1); END;
CREATE TRIGGER claim_traces AFTER DELETE ON claims BEGIN REPLACE INTO wipe_due VALUES (1); END;
CREATE TRIGGER owner_traces AFTER UPDATE OF owner ON sources BEGIN
    REPLACE INTO wipe_due VALUES (1);
END;
