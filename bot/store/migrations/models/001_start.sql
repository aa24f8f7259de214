-- A Discord channel, thread or DM, or a name chosen in the terminal.
CREATE TABLE channels (
    id TEXT PRIMARY KEY,
    server INTEGER,
    parent TEXT,                        -- a thread's channel
    revision INTEGER NOT NULL DEFAULT 0, -- changes whenever the sources do
    locked INTEGER NOT NULL DEFAULT 0,
    filter TEXT                         -- JSON; NULL is the parent's filter, or the default
);

-- 003 replaces these two.
CREATE TABLE texts (id INTEGER PRIMARY KEY, fingerprint, digest, size, sentences);
CREATE TABLE text_indexes (text, words, spellings, votes, tokens, positions);

CREATE TABLE text_bodies (
    text INTEGER PRIMARY KEY REFERENCES texts ON DELETE CASCADE,
    body TEXT NOT NULL
);

-- A text, or a set of adjustments, as part of one channel's model.
CREATE TABLE sources (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    channel TEXT NOT NULL REFERENCES channels ON DELETE CASCADE,
    text INTEGER REFERENCES texts,
    kind TEXT NOT NULL CHECK (kind IN ('typed', 'file', 'corpus', 'adjustment')),
    title TEXT NOT NULL,
    owner INTEGER,                      -- who sent it; a copy keeps its owner
    weight INTEGER NOT NULL DEFAULT 1,
    tokens INTEGER NOT NULL DEFAULT 0,
    charge INTEGER NOT NULL DEFAULT 0,  -- bytes held against the storage limits
    origin INTEGER,                     -- for a copy, the id of the first source in its line
    added_at INTEGER NOT NULL DEFAULT (CAST(strftime('%s') AS INTEGER))
);
CREATE INDEX sources_by_channel ON sources (channel);
CREATE INDEX sources_by_text ON sources (text);
CREATE INDEX sources_by_owner ON sources (owner);

-- Rewards and penalties. word3 is NULL for a bigram.
CREATE TABLE adjustments (
    id INTEGER PRIMARY KEY,
    source INTEGER NOT NULL REFERENCES sources ON DELETE CASCADE,
    word1 TEXT NOT NULL,
    word2 TEXT NOT NULL,
    word3 TEXT,
    change INTEGER NOT NULL
);
CREATE INDEX adjustments_by_source ON adjustments (source);
CREATE INDEX adjustments_by_words ON adjustments (word1, word2);

CREATE TABLE removed_servers (server INTEGER PRIMARY KEY, removed_at REAL NOT NULL);

CREATE TRIGGER source_added AFTER INSERT ON sources BEGIN
    UPDATE channels SET revision = random() WHERE id = new.channel;
END;

CREATE TRIGGER source_changed AFTER UPDATE ON sources BEGIN
    UPDATE channels SET revision = random() WHERE id = new.channel;
END;

CREATE TRIGGER source_removed AFTER DELETE ON sources BEGIN
    UPDATE channels SET revision = random() WHERE id = old.channel;
    DELETE FROM texts
    WHERE id = old.text AND NOT EXISTS (SELECT 1 FROM sources WHERE text = old.text);
END;
