-- A quiz that a student has begun. Its questions are in a record, since they hold sources' words.
CREATE TABLE quizzes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    channel TEXT NOT NULL REFERENCES channels ON DELETE CASCADE,  -- for a thread, its parent
    student INTEGER NOT NULL,
    lesson INTEGER NOT NULL,
    is_first INTEGER NOT NULL,          -- later attempts at a lesson's quiz are practice
    started_at REAL NOT NULL,
    record INTEGER
);
CREATE INDEX quizzes_by_student ON quizzes (student, channel, lesson);
CREATE INDEX quizzes_by_channel ON quizzes (channel);

CREATE TABLE marks (
    quiz INTEGER NOT NULL REFERENCES quizzes ON DELETE CASCADE,
    number INTEGER NOT NULL,
    idea TEXT NOT NULL,
    is_right INTEGER NOT NULL,
    PRIMARY KEY (quiz, number)
) WITHOUT ROWID;

CREATE TRIGGER quiz_traces AFTER DELETE ON quizzes BEGIN REPLACE INTO wipe_due VALUES (1); END;
