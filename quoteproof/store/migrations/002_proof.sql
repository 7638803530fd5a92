-- Each brief as it was last checked.
CREATE TABLE briefs (
    folder      TEXT NOT NULL,
    brief       TEXT NOT NULL,
    text_sha256 TEXT NOT NULL,      -- empty until it has been signed
    sample      INTEGER NOT NULL,   -- the fictional sample matter, which counts toward no figure
    PRIMARY KEY (folder, brief)
);

-- A brief's latest row is its sign-off.
CREATE TABLE signoffs (
    id          INTEGER PRIMARY KEY,
    folder      TEXT NOT NULL,
    brief       TEXT NOT NULL,
    text_sha256 TEXT NOT NULL,
    engine      TEXT NOT NULL,
    record      TEXT NOT NULL,      -- a SignOff, as JSON
    retired     INTEGER NOT NULL DEFAULT 0
);

CREATE INDEX signoffs_by_brief ON signoffs (folder, brief);

-- What was last seen to have changed in each signed file. It stands while the file cannot be reached.
CREATE TABLE changes (
    signoff INTEGER NOT NULL REFERENCES signoffs,
    watched TEXT NOT NULL,
    record  TEXT NOT NULL,          -- a Change, as JSON
    PRIMARY KEY (signoff, watched)
);

-- Results that were questioned. Those settled as 'error' are the errata log.
CREATE TABLE escalations (
    id          INTEGER PRIMARY KEY,
    folder      TEXT NOT NULL,
    brief       TEXT NOT NULL,
    fingerprint TEXT NOT NULL,
    sample      INTEGER NOT NULL,
    title       TEXT NOT NULL,
    reason      TEXT NOT NULL,
    who         TEXT NOT NULL,
    made        TEXT NOT NULL,
    facts       TEXT NOT NULL,      -- Facts, as JSON
    hold        TEXT,               -- a Hold, as JSON
    state       TEXT NOT NULL CHECK (state IN ('open', 'error', 'stands')),
    settled_by  TEXT NOT NULL DEFAULT '',
    settled     TEXT NOT NULL DEFAULT '',
    ruling      TEXT NOT NULL DEFAULT '' CHECK (state = 'open' OR trim(ruling) <> '')
);

CREATE INDEX escalations_by_brief ON escalations (folder, brief);

-- A confirmation that a person compared with the page. A wrong one has an escalation.
CREATE TABLE audits (
    folder      TEXT NOT NULL,
    brief       TEXT NOT NULL,
    engine      TEXT NOT NULL,
    fingerprint TEXT NOT NULL,
    sample      INTEGER NOT NULL,
    seed        INTEGER NOT NULL,
    drawn       INTEGER NOT NULL CHECK (drawn > 0),  -- how many the draw held
    who         TEXT NOT NULL CHECK (trim(who) <> ''),
    made        TEXT NOT NULL,
    escalation  INTEGER REFERENCES escalations,
    PRIMARY KEY (folder, brief, engine, fingerprint)
);
