-- Where a record or a score belongs, so that it goes when its channel or server does.
CREATE TABLE channels (id TEXT PRIMARY KEY, server INTEGER, parent TEXT);

-- 002 replaces these two.
CREATE TABLE records (id, channel, kind, author, people, saved_at, closed, body);
CREATE TABLE votes (record, voter, choice);

CREATE TABLE scores (
    channel TEXT NOT NULL REFERENCES channels ON DELETE CASCADE,
    player INTEGER NOT NULL,            -- a user's id; -2 is the bigram and -3 the trigram
    points INTEGER NOT NULL,
    rounds INTEGER NOT NULL,
    PRIMARY KEY (channel, player)
) WITHOUT ROWID;

-- What the bot remembers about itself, such as the commands that it last synced.
CREATE TABLE notes (name TEXT PRIMARY KEY, value TEXT NOT NULL);
