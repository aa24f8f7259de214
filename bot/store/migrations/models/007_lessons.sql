CREATE TABLE lessons (
    -- While a channel has a row here, the lesson sets its model.
    channel TEXT PRIMARY KEY REFERENCES channels ON DELETE CASCADE,
    run INTEGER NOT NULL,               -- random, so an old card cannot move a newer lesson
    plan TEXT NOT NULL,                 -- JSON: the lesson, with its figures worked out
    page INTEGER NOT NULL,
    message INTEGER,                    -- the step card
    opens_transformer INTEGER NOT NULL
);

CREATE TABLE set_aside (
    -- The channel's own sources, which have weight 0 until the lesson ends.
    source INTEGER PRIMARY KEY REFERENCES sources ON DELETE CASCADE,
    weight INTEGER NOT NULL
);

CREATE TABLE lesson_sentences (
    source INTEGER PRIMARY KEY REFERENCES sources ON DELETE CASCADE,
    step INTEGER NOT NULL,
    team INTEGER,                       -- only in a contest
    words INTEGER NOT NULL
);
