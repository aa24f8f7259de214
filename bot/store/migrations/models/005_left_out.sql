-- What cleaning left out of a text, in words.
ALTER TABLE texts ADD left_out TEXT NOT NULL DEFAULT '';
