-- Today's tables, as the migrations leave them. Made by: python -m tests.schema

-- prattle.db, format 7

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

CREATE TABLE bigram_buckets (
    text INTEGER, word1 TEXT, next TEXT, PRIMARY KEY (text, word1)
) WITHOUT ROWID;

CREATE VIEW bigrams (channel, word1, word2, count) AS
SELECT s.channel, b.word1, n.key, max(1, sum(n.value * s.weight) + coalesce((
    SELECT sum(j.change * t.weight) FROM adjustments j CROSS JOIN sources t ON t.id = j.source
    WHERE t.channel = s.channel AND j.word1 = b.word1 AND j.word2 = n.key AND j.word3 IS NULL
), 0))
FROM sources s CROSS JOIN bigram_buckets b ON b.text = s.text CROSS JOIN json_each(b.next) n
WHERE s.weight > 0
GROUP BY s.channel, b.word1, n.key;

CREATE TABLE channels (
    id TEXT PRIMARY KEY,
    server INTEGER,
    parent TEXT,                        -- a thread's channel
    revision INTEGER NOT NULL DEFAULT 0, -- changes whenever the sources do
    filter TEXT                         -- JSON; NULL is the parent's filter, or the default
, locked INTEGER, transformer INTEGER, replies INTEGER);

CREATE TABLE claims (
    source INTEGER NOT NULL REFERENCES sources ON DELETE CASCADE,
    owner INTEGER NOT NULL,
    kind TEXT NOT NULL,
    title TEXT NOT NULL,
    charge INTEGER NOT NULL,
    UNIQUE (source, owner)
);

CREATE TRIGGER claim_traces AFTER DELETE ON claims BEGIN REPLACE INTO wipe_due VALUES (1); END;

CREATE TABLE lesson_sentences (
    source INTEGER PRIMARY KEY REFERENCES sources ON DELETE CASCADE,
    step INTEGER NOT NULL,
    team INTEGER,                       -- only in a contest
    words INTEGER NOT NULL
);

CREATE TABLE lessons (
    -- While a channel has a row here, the lesson sets its model.
    channel TEXT PRIMARY KEY REFERENCES channels ON DELETE CASCADE,
    run INTEGER NOT NULL,               -- random, so an old card cannot move a newer lesson
    plan TEXT NOT NULL,                 -- JSON: the lesson, with its figures worked out
    page INTEGER NOT NULL,
    message INTEGER,                    -- the step card
    opens_transformer INTEGER NOT NULL
);

CREATE TABLE removed_servers (server INTEGER PRIMARY KEY, removed_at REAL NOT NULL);

CREATE TABLE set_aside (
    -- The channel's own sources, which have weight 0 until the lesson ends.
    source INTEGER PRIMARY KEY REFERENCES sources ON DELETE CASCADE,
    weight INTEGER NOT NULL
);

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
, by_teacher INTEGER NOT NULL DEFAULT 0);

CREATE INDEX sources_by_channel ON sources (channel);

CREATE INDEX sources_by_owner ON sources (owner);

CREATE INDEX sources_by_text ON sources (text);

CREATE TRIGGER owner_traces AFTER UPDATE OF owner ON sources BEGIN
    REPLACE INTO wipe_due VALUES (1);
END;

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

CREATE TRIGGER source_traces AFTER DELETE ON sources BEGIN REPLACE INTO wipe_due VALUES (1); END;

CREATE TABLE streams (
    -- A text's tokens in order, for quotations, copies and whole tables (bot/ngram/stream.py).
    text INTEGER PRIMARY KEY REFERENCES texts ON DELETE CASCADE,
    words TEXT NOT NULL,                -- one a line
    spellings TEXT NOT NULL,            -- JSON
    votes BLOB NOT NULL,                -- this and the rest are little-endian 32-bit numbers,
    tokens BLOB NOT NULL,               -- but these are 16-bit if the words are few enough
    positions BLOB NOT NULL,
    opening_positions BLOB NOT NULL
);

CREATE TABLE text_bodies (
    text INTEGER PRIMARY KEY REFERENCES texts ON DELETE CASCADE,
    body TEXT NOT NULL
);

CREATE TABLE texts (
    -- A text is stored once, however many channels have it as a source.
    id INTEGER PRIMARY KEY,             -- never used again, even after a rollback
    fingerprint BLOB NOT NULL UNIQUE,   -- of the bytes that were sent
    digest BLOB NOT NULL,               -- of the tokens: equal for one story in two formats
    size INTEGER NOT NULL,              -- bytes of clean text
    sentences INTEGER NOT NULL
, left_out TEXT NOT NULL DEFAULT '');

CREATE TRIGGER text_removed AFTER DELETE ON texts BEGIN
    DELETE FROM trigram_buckets WHERE text = old.id;
    DELETE FROM bigram_buckets WHERE text = old.id;
    DELETE FROM unigram_buckets WHERE text = old.id;
    REPLACE INTO wipe_due VALUES (1);
END;

CREATE TABLE trigram_buckets (
    -- One row for each context of each text: see, spot -> {"jump":1,"run":1}
    text INTEGER, word1 TEXT, word2 TEXT, next TEXT, PRIMARY KEY (text, word1, word2)
) WITHOUT ROWID;

CREATE VIEW trigrams (channel, word1, word2, word3, count) AS
SELECT s.channel, b.word1, b.word2, n.key, max(1, sum(n.value * s.weight) + coalesce((
    SELECT sum(j.change * t.weight) FROM adjustments j CROSS JOIN sources t ON t.id = j.source
    WHERE t.channel = s.channel AND j.word1 = b.word1 AND j.word2 = b.word2 AND j.word3 = n.key
), 0))
FROM sources s CROSS JOIN trigram_buckets b ON b.text = s.text CROSS JOIN json_each(b.next) n
WHERE s.weight > 0
GROUP BY s.channel, b.word1, b.word2, n.key;

CREATE TABLE unigram_buckets (
    -- Plain word frequencies, for when there is no context.
    text INTEGER PRIMARY KEY, next TEXT
);

CREATE TABLE wipe_due (due INTEGER PRIMARY KEY);

-- prattle.activity.db, format 5

CREATE TABLE cards (
    source INTEGER NOT NULL,
    channel TEXT NOT NULL REFERENCES channels ON DELETE CASCADE,  -- where the message is
    message INTEGER NOT NULL,
    is_due INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (message, source)
) WITHOUT ROWID;

CREATE INDEX cards_by_source ON cards (source);

CREATE TABLE channels (id TEXT PRIMARY KEY, server INTEGER, parent TEXT);

CREATE INDEX channels_by_parent ON channels (parent);

CREATE TABLE marks (
    quiz INTEGER NOT NULL REFERENCES quizzes ON DELETE CASCADE,
    number INTEGER NOT NULL,
    idea TEXT NOT NULL,
    is_right INTEGER NOT NULL,
    PRIMARY KEY (quiz, number)
) WITHOUT ROWID;

CREATE VIEW new_card (channel, server, parent, message, sources) AS SELECT 0, 0, 0, 0, 0 WHERE 0;

CREATE TRIGGER card_added INSTEAD OF INSERT ON new_card BEGIN
    DELETE FROM cards WHERE message = new.message;
    INSERT OR IGNORE INTO channels VALUES (new.channel, new.server, new.parent);
    INSERT INTO cards SELECT value, new.channel, new.message, 0 FROM json_each(new.sources);
END;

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
            SELECT id, sum(charge) OVER (
                ORDER BY coalesce(stage IN ('open', 'friendly'), 0) DESC, saved_at DESC
            ) AS held
            FROM records WHERE author IS new.author
        ) WHERE held > 0.9 * new.room
    );
END;

CREATE TABLE notes (name TEXT PRIMARY KEY, value TEXT NOT NULL);

CREATE TABLE quizzes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    channel TEXT NOT NULL REFERENCES channels ON DELETE CASCADE,  -- for a thread, its parent
    student INTEGER NOT NULL,
    lesson INTEGER NOT NULL,
    is_first INTEGER NOT NULL,          -- later attempts at a lesson's quiz are practice
    started_at REAL NOT NULL,
    record INTEGER
);

CREATE INDEX quizzes_by_channel ON quizzes (channel);

CREATE INDEX quizzes_by_student ON quizzes (student, channel, lesson);

CREATE TRIGGER quiz_traces AFTER DELETE ON quizzes BEGIN REPLACE INTO wipe_due VALUES (1); END;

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

CREATE INDEX records_by_channel ON records (channel, stage);

CREATE INDEX records_with_prompts ON records (typists) WHERE typists != '[]';

CREATE TRIGGER author_traces AFTER UPDATE OF author ON records BEGIN
    REPLACE INTO wipe_due VALUES (1);
END;

CREATE TRIGGER record_traces AFTER DELETE ON records BEGIN REPLACE INTO wipe_due VALUES (1); END;

CREATE TABLE responses (
    -- What each person did at a step of the lesson that is running.
    channel TEXT NOT NULL REFERENCES channels ON DELETE CASCADE,
    run INTEGER NOT NULL,
    step INTEGER NOT NULL,
    student INTEGER NOT NULL,
    vote INTEGER,
    result INTEGER,                     -- set once they have done it: which outcome, if it is pooled
    saved_at REAL NOT NULL,
    PRIMARY KEY (run, step, student)
) WITHOUT ROWID;

CREATE TRIGGER response_traces AFTER DELETE ON responses BEGIN REPLACE INTO wipe_due VALUES (1); END;

CREATE TABLE scores (
    channel TEXT NOT NULL REFERENCES channels ON DELETE CASCADE,
    player INTEGER NOT NULL,            -- a user's id; -2 is the bigram and -3 the trigram
    points INTEGER NOT NULL,
    rounds INTEGER NOT NULL,
    PRIMARY KEY (channel, player)
) WITHOUT ROWID;

CREATE TRIGGER score_traces AFTER DELETE ON scores BEGIN REPLACE INTO wipe_due VALUES (1); END;

CREATE TABLE votes (
    record INTEGER NOT NULL REFERENCES records ON DELETE CASCADE,
    voter INTEGER NOT NULL,
    choice INTEGER NOT NULL,
    PRIMARY KEY (record, voter)
) WITHOUT ROWID;

CREATE TRIGGER vote_traces AFTER DELETE ON votes BEGIN REPLACE INTO wipe_due VALUES (1); END;

CREATE TABLE wipe_due (due INTEGER PRIMARY KEY);
