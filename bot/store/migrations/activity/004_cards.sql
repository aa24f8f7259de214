ALTER TABLE cards RENAME TO old_cards;

-- A public message that shows a source's words. It is due to be blanked once that source has gone.
CREATE TABLE cards (
    source INTEGER NOT NULL,
    channel TEXT NOT NULL REFERENCES channels ON DELETE CASCADE,  -- where the message is
    message INTEGER NOT NULL,
    is_due INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (message, source)
) WITHOUT ROWID;
CREATE INDEX cards_by_source ON cards (source);

INSERT INTO cards SELECT source, channel, message, is_due FROM old_cards;
DROP TABLE old_cards;

-- Every command from a student looks for a round in the channel's threads.
CREATE INDEX channels_by_parent ON channels (parent);

-- As before, but a student's open round, which is now 'friendly', also goes last.
DROP TRIGGER record_added;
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
