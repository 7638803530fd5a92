-- From here on, `folder` and `brief` in every table are the key of a brief's log, which all its drafts share.

-- A text that was checked. Of the brief's words it holds only digests and the short forms of its citations.
CREATE TABLE drafts (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    folder      TEXT NOT NULL,
    brief       TEXT NOT NULL,
    number      INTEGER NOT NULL,
    follows     INTEGER,            -- the draft before it
    name        TEXT NOT NULL,      -- of its file
    text_sha256 TEXT NOT NULL,
    likeness    TEXT NOT NULL,      -- a Likeness, as JSON
    engine      TEXT NOT NULL,
    subjects    TEXT NOT NULL       -- each Subject as the engine last found it, as JSON
);

CREATE INDEX drafts_by_brief ON drafts (folder, brief);

-- A folder and name under which a brief was checked, and the draft that was last seen there.
CREATE TABLE places (
    at_folder TEXT NOT NULL,
    at_name   TEXT NOT NULL,
    file      TEXT NOT NULL,
    draft     INTEGER NOT NULL REFERENCES drafts,
    doubt     TEXT,                 -- a Kin, as JSON: the brief that it may be a draft of, until a person answers
    PRIMARY KEY (at_folder, at_name)
);

-- Where a brief's folder went, so that a sign-off still finds its files.
CREATE TABLE moves (
    id     INTEGER PRIMARY KEY,
    folder TEXT NOT NULL,
    brief  TEXT NOT NULL,
    old    TEXT NOT NULL,
    new    TEXT NOT NULL
);

-- How a brief was last checked.
CREATE TABLE options (
    folder TEXT NOT NULL,
    brief  TEXT NOT NULL,
    record TEXT NOT NULL,           -- a LastCheck, as JSON
    PRIMARY KEY (folder, brief)
);

-- Versions 1 and 2 made a fingerprint from the authority's name too. Their rows are read through this table.
CREATE TABLE former_fingerprints (
    former      TEXT PRIMARY KEY,
    fingerprint TEXT NOT NULL
);

ALTER TABLE decisions ADD COLUMN subject TEXT;                          -- a Subject, as JSON
ALTER TABLE decisions ADD COLUMN draft INTEGER NOT NULL DEFAULT 0;
ALTER TABLE signoffs ADD COLUMN newest_draft INTEGER NOT NULL DEFAULT 0; -- when it was signed
ALTER TABLE escalations ADD COLUMN overturned TEXT NOT NULL DEFAULT ''; -- the ruling that the present one replaced
