-- The counts, as rows that people can read and that replies are served from.
DROP VIEW IF EXISTS bigrams;
DROP VIEW IF EXISTS trigrams;
DROP TABLE IF EXISTS bigram_rows;
DROP TABLE IF EXISTS trigram_rows;
DROP TABLE IF EXISTS words;
CREATE TABLE old_texts AS SELECT id, fingerprint, digest, size, sentences FROM texts;
DROP TABLE texts;

CREATE TABLE texts (
    -- A text is stored once, however many channels have it as a source.
    id INTEGER PRIMARY KEY,             -- never used again, even after a rollback
    fingerprint BLOB NOT NULL UNIQUE,   -- of the bytes that were sent
    digest BLOB NOT NULL,               -- of the tokens: equal for one story in two formats
    size INTEGER NOT NULL,              -- bytes of clean text
    sentences INTEGER NOT NULL
);
INSERT INTO texts SELECT * FROM old_texts;
DROP TABLE old_texts;

CREATE TABLE trigram_buckets (
    -- One row for each context of each text: see, spot -> {"jump":1,"run":1}
    text INTEGER, word1 TEXT, word2 TEXT, next TEXT, PRIMARY KEY (text, word1, word2)
) WITHOUT ROWID;

CREATE TABLE bigram_buckets (
    text INTEGER, word1 TEXT, next TEXT, PRIMARY KEY (text, word1)
) WITHOUT ROWID;

CREATE TABLE unigram_buckets (
    -- Plain word frequencies, for when there is no context.
    text INTEGER PRIMARY KEY, next TEXT
);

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

-- A foreign key would be checked for every bucket that is written.
CREATE TRIGGER text_removed AFTER DELETE ON texts BEGIN
    DELETE FROM trigram_buckets WHERE text = old.id;
    DELETE FROM bigram_buckets WHERE text = old.id;
    DELETE FROM unigram_buckets WHERE text = old.id;
    REPLACE INTO wipe_due VALUES (1);
END;

CREATE VIEW bigrams (channel, word1, word2, count) AS
SELECT s.channel, b.word1, n.key, max(1, sum(n.value * s.weight) + coalesce((
    SELECT sum(j.change * t.weight) FROM adjustments j CROSS JOIN sources t ON t.id = j.source
    WHERE t.channel = s.channel AND j.word1 = b.word1 AND j.word2 = n.key AND j.word3 IS NULL
), 0))
FROM sources s CROSS JOIN bigram_buckets b ON b.text = s.text CROSS JOIN json_each(b.next) n
WHERE s.weight > 0
GROUP BY s.channel, b.word1, n.key;

CREATE VIEW trigrams (channel, word1, word2, word3, count) AS
SELECT s.channel, b.word1, b.word2, n.key, max(1, sum(n.value * s.weight) + coalesce((
    SELECT sum(j.change * t.weight) FROM adjustments j CROSS JOIN sources t ON t.id = j.source
    WHERE t.channel = s.channel AND j.word1 = b.word1 AND j.word2 = b.word2 AND j.word3 = n.key
), 0))
FROM sources s CROSS JOIN trigram_buckets b ON b.text = s.text CROSS JOIN json_each(b.next) n
WHERE s.weight > 0
GROUP BY s.channel, b.word1, b.word2, n.key;
