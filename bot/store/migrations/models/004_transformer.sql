-- Whether students may use /lab transformer. NULL is the parent's answer, or no.
ALTER TABLE channels ADD transformer INTEGER;
