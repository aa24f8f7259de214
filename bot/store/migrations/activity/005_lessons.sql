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

-- One statement notes what a message shows, so that thirty replies never queue for a transaction.
CREATE VIEW new_card (channel, server, parent, message, sources) AS SELECT 0, 0, 0, 0, 0 WHERE 0;

CREATE TRIGGER card_added INSTEAD OF INSERT ON new_card BEGIN
    DELETE FROM cards WHERE message = new.message;
    INSERT OR IGNORE INTO channels VALUES (new.channel, new.server, new.parent);
    INSERT INTO cards SELECT value, new.channel, new.message, 0 FROM json_each(new.sources);
END;

-- The first four lessons' quizzes asked other things, so their marks are kept apart, as -1 to -4.
UPDATE quizzes SET lesson = -lesson;
