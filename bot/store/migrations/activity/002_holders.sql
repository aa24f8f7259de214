DROP VIEW IF EXISTS new_record;
DROP INDEX IF EXISTS records_by_author;
DROP INDEX IF EXISTS records_by_channel;
ALTER TABLE records RENAME TO old_records;
ALTER TABLE votes RENAME TO old_votes;

-- What a message's buttons need: an explanation, a game round, the state of a table.
CREATE TABLE records (
    id INTEGER PRIMARY KEY,             -- random, so an old button never finds a newer record
    channel TEXT NOT NULL REFERENCES channels ON DELETE CASCADE,
    kind TEXT NOT NULL,
    author INTEGER,                     -- whom it was made for
    typists TEXT NOT NULL,              -- JSON: who typed the prompt in it, if it has one
    sources TEXT NOT NULL,              -- JSON: the sources whose words it holds
    saved_at REAL NOT NULL,
    stage TEXT,                         -- only a round has one
    charge INTEGER NOT NULL,            -- bytes held against its author's limit
    body BLOB NOT NULL                  -- MessagePack, compressed with zlib
);
CREATE INDEX records_by_author ON records (author, charge);
CREATE INDEX records_with_prompts ON records (typists) WHERE typists != '[]';
CREATE INDEX records_by_channel ON records (channel, stage);

CREATE TABLE votes (
    record INTEGER NOT NULL REFERENCES records ON DELETE CASCADE,
    voter INTEGER NOT NULL,
    choice INTEGER NOT NULL,
    PRIMARY KEY (record, voter)
) WITHOUT ROWID;

-- Every reply saves a record, so that is one statement. It adds the channel if need be. If the
-- author then has more than `room` bytes, their oldest records go, and open rounds last of all.
CREATE VIEW new_record (
    id, channel, server, parent, kind, author, typists, sources, saved_at, stage, charge, body, room
) AS SELECT 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0 WHERE 0;

CREATE TRIGGER record_added INSTEAD OF INSERT ON new_record BEGIN
    INSERT OR IGNORE INTO channels VALUES (new.channel, new.server, new.parent);
    INSERT INTO records VALUES (
        new.id, new.channel, new.kind, new.author, new.typists, new.sources, new.saved_at,
        new.stage, new.charge, new.body
    );
    DELETE FROM records
    WHERE (SELECT total(charge) FROM records WHERE author IS new.author) > new.room
    AND id IN (
        SELECT id FROM (
            SELECT id, sum(charge) OVER (ORDER BY stage IS 'open' DESC, saved_at DESC) AS held
            FROM records WHERE author IS new.author
        ) WHERE held > 0.9 * new.room
    );
END;

-- The message that announced a source. It shows the source's words, so it is blanked when they go.
CREATE TABLE cards (
    source INTEGER PRIMARY KEY,
    channel TEXT NOT NULL REFERENCES channels ON DELETE CASCADE,
    message INTEGER NOT NULL,
    is_due INTEGER NOT NULL DEFAULT 0
);

-- It has a row while the file may hold traces of something deleted (bot/store/wipe.py).
CREATE TABLE wipe_due (due INTEGER PRIMARY KEY);
INSERT INTO wipe_due SELECT 1 FROM channels LIMIT 1;

CREATE TRIGGER record_traces AFTER DELETE ON records BEGIN REPLACE INTO wipe_due VALUES (1); END;
CREATE TRIGGER vote_traces AFTER DELETE ON votes BEGIN REPLACE INTO wipe_due VALUES (1); END;
CREATE TRIGGER score_traces AFTER DELETE ON scores BEGIN REPLACE INTO wipe_due VALUES (1); END;
CREATE TRIGGER author_traces AFTER UPDATE OF author ON records BEGIN
    REPLACE INTO wipe_due VALUES (1);
END;
