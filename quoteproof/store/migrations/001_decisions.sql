-- A log: rows are added and never changed. It holds digests of a brief's words, not the words.
CREATE TABLE decisions (
    id          INTEGER PRIMARY KEY,
    folder      TEXT NOT NULL,
    brief       TEXT NOT NULL,
    fingerprint TEXT NOT NULL,     -- of the words, their citation and their source
    problems    TEXT NOT NULL,     -- what was wrong at the time, separated by spaces
    context     TEXT NOT NULL,     -- of the words around them; with the next two, it tells identical subjects apart
    ordinal     INTEGER NOT NULL,
    twins       INTEGER NOT NULL,
    action      TEXT NOT NULL CHECK (action IN ('accepted', 'dismissed', 'noted', 'withdrawn')),
    who         TEXT NOT NULL CHECK (trim(who) <> ''),
    made        TEXT NOT NULL,
    reason      TEXT NOT NULL CHECK (action IN ('accepted', 'withdrawn') OR trim(reason) <> ''),
    engine      TEXT NOT NULL
);

CREATE INDEX decisions_by_brief ON decisions (folder, brief);
