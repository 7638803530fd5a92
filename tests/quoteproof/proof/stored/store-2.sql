BEGIN TRANSACTION;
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
INSERT INTO "audits" VALUES('/Matters/Reyes','brief','1.0.0','92ea4853f9d60c3497e46389f0b7579f',0,1,1,'Auditor','2026-12-25T11:52:10+00:00',1);
CREATE TABLE briefs (
    folder      TEXT NOT NULL,
    brief       TEXT NOT NULL,
    text_sha256 TEXT NOT NULL,      -- empty until it has been signed
    sample      INTEGER NOT NULL,   -- the fictional sample matter, which counts toward no figure
    PRIMARY KEY (folder, brief)
);
INSERT INTO "briefs" VALUES('/Matters/Reyes','brief','e826202db4411cff05c3982aec1b69c2b2fd7b84847db71a54d73d776559e683',0);
CREATE TABLE changes (
    signoff INTEGER NOT NULL REFERENCES signoffs,
    watched TEXT NOT NULL,
    record  TEXT NOT NULL,          -- a Change, as JSON
    PRIMARY KEY (signoff, watched)
);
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
INSERT INTO "decisions" VALUES(1,'/Matters/Reyes','brief','f195bff145c628c1dd2685da60fb8e7e','differs quote-differs','8fe546c62c1444bedf965899af760a54',0,1,'dismissed','Reviewer','2026-12-25T11:52:10+00:00','The slip opinion reads so.','1.0.0');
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
INSERT INTO "escalations" VALUES(1,'/Matters/Reyes','brief','92ea4853f9d60c3497e46389f0b7579f',0,'QUOTE CONFIRMED: “A bailee answers for the goods in his keeping.” (Okafor, 902 F.4th at 56)','Other words.','Auditor','2026-12-25T11:52:10+00:00','{"origin":"audit","mistake":"false_verify","engine":"1.0.0","heading":"QUOTE CONFIRMED","rules":[],"pin":"confirmed","normalisations":[],"words":9,"reading":"text_layer"}','{"states":["open","error"],"quotation":{"id":"q1","text":"A bailee answers for the goods in his keeping.","verdict":"unconfirmed","pin":"unchecked","source":"okafor.txt","pages":["56"],"findings":[{"rule":"confirmation-withdrawn","severity":"error","message":"Auditor found that this was confirmed in error: Other words."}],"place":[[0,30],[0,76]],"story":"body","note":"","before":"","after":"","citation":"c1","cited_as":"Okafor, 902 F.4th at 56","pagination":"902 F.4th","sheets":[],"part":"court","passage":"A bailee answers for the goods in his keeping.","differences":[],"explanation":"","evidence":{"source_id":"source:eaac3af6ded7","source_sha256":"eaac3af6ded7a0a2ed6be613c3109fbb05383c66cb582a7ec5a2292220cd0240","spans":[[179,224]],"normalisations":[]},"decision":null},"citation":null}','open','','','');
CREATE TABLE signoffs (
    id          INTEGER PRIMARY KEY,
    folder      TEXT NOT NULL,
    brief       TEXT NOT NULL,
    text_sha256 TEXT NOT NULL,
    engine      TEXT NOT NULL,
    record      TEXT NOT NULL,      -- a SignOff, as JSON
    retired     INTEGER NOT NULL DEFAULT 0
);
INSERT INTO "signoffs" VALUES(1,'/Matters/Reyes','brief','e826202db4411cff05c3982aec1b69c2b2fd7b84847db71a54d73d776559e683','1.0.0','{"format":1,"who":"Signer","when":"2026-12-25T11:52:10+00:00","brief":"/Matters/Reyes/brief.docx","sources":"/Matters/Reyes/sources","certificate":"/Matters/Reyes/checked/brief.certificate.docx","evidence":"/Matters/Reyes/checked/brief.evidence.zip","text_sha256":"e826202db4411cff05c3982aec1b69c2b2fd7b84847db71a54d73d776559e683","root":"079cb592400838159f496b7b0827c83d01a2d685453e762ccfe8abe9a83c0274","sample":false,"results":{"format":1,"engine":"1.0.0","disclaimer":"Quoteproof compares words and pages. It is not legal advice, and nothing here tells whether a case is still good law.","brief":"brief.docx","brief_sha256":"32cfc2e36b96cb3904fdcb62e96d55fbf6df6663c4ef88b0d869ed4cd5829de0","sources":[{"id":"source:bd166fe90a23","path":"harlow.txt","sha256":"bd166fe90a23411e442b55ed5080a3914652580c8c6915b5a0730bdde9a57e8d","identity":{"kind":"case","name":"Harlow v. Tern Freight","captions":["Harlow v. Tern Freight"],"cites":[{"volume":"915","reporter":"F.4th","page":"200"}],"dockets":[],"court":"United States Court of Appeals","year":"2032","labels":[]},"reading":"text_layer","problem":null,"unread_sheets":[]},{"id":"source:eaac3af6ded7","path":"okafor.txt","sha256":"eaac3af6ded7a0a2ed6be613c3109fbb05383c66cb582a7ec5a2292220cd0240","identity":{"kind":"case","name":"Okafor v. Brightline Storage","captions":["Okafor v. Brightline Storage"],"cites":[{"volume":"902","reporter":"F.4th","page":"55"}],"dockets":[],"court":"United States Court of Appeals","year":"2031","labels":[]},"reading":"text_layer","problem":null,"unread_sheets":[]}],"citations":[{"id":"c1","text":"Okafor v. Brightline Storage, 902 F.4th 55, 56 (14th Cir. 2031)","place":[[0,78],[0,141]],"form":"full","authority":{"kind":"case","name":"Okafor v. Brightline Storage","cites":[{"volume":"902","reporter":"F.4th","page":"55"}],"docket":"","court":"14th Cir.","year":"2031","labels":[]},"source":"okafor.txt","quotations":["q1"],"source_status":"accepted","findings":[],"existence":null,"support":null,"decision":null},{"id":"c2","text":"Harlow v. Tern Freight, 915 F.4th 200, 201 (14th Cir. 2032)","place":[[1,61],[1,120]],"form":"full","authority":{"kind":"case","name":"Harlow v. Tern Freight","cites":[{"volume":"915","reporter":"F.4th","page":"200"}],"docket":"","court":"14th Cir.","year":"2032","labels":[]},"source":"harlow.txt","quotations":["q2"],"source_status":"accepted","findings":[],"existence":null,"support":null,"decision":null},{"id":"c3","text":"Okafor, 902 F.4th at 57","place":[[2,60],[2,83]],"form":"short","authority":{"kind":"case","name":"Okafor v. Brightline Storage","cites":[{"volume":"902","reporter":"F.4th","page":"55"}],"docket":"","court":"14th Cir.","year":"2031","labels":[]},"source":"okafor.txt","quotations":["q3"],"source_status":"accepted","findings":[],"existence":null,"support":null,"decision":null}],"quotations":[{"id":"q1","text":"A bailee answers for the goods in his keeping.","verdict":"confirmed","pin":"confirmed","source":"okafor.txt","pages":["56"],"findings":[],"place":[[0,30],[0,76]],"story":"body","note":"","before":"","after":"","citation":"c1","cited_as":"Okafor, 902 F.4th at 56","pagination":"902 F.4th","sheets":[],"part":"court","passage":"A bailee answers for the goods in his keeping.","differences":[],"explanation":"","evidence":{"source_id":"source:eaac3af6ded7","source_sha256":"eaac3af6ded7a0a2ed6be613c3109fbb05383c66cb582a7ec5a2292220cd0240","spans":[[179,224]],"normalisations":[]},"decision":null},{"id":"q2","text":"A limit on liability must be brought home to the customer.","verdict":"confirmed","pin":"confirmed","source":"harlow.txt","pages":["201"],"findings":[],"place":[[1,1],[1,59]],"story":"body","note":"","before":"","after":"","citation":"c2","cited_as":"Harlow, 915 F.4th at 201","pagination":"915 F.4th","sheets":[],"part":"court","passage":"A limit on liability must be brought home to the customer.","differences":[],"explanation":"","evidence":{"source_id":"source:bd166fe90a23","source_sha256":"bd166fe90a23411e442b55ed5080a3914652580c8c6915b5a0730bdde9a57e8d","spans":[[138,195]],"normalisations":[]},"decision":null},{"id":"q3","text":"Damages shall not exceed the declared value of the goods.","verdict":"differs","pin":"confirmed","source":"okafor.txt","pages":["57"],"findings":[{"rule":"quote-differs","severity":"error","message":"Change “shall” to “may”, or bracket it."}],"place":[[2,1],[2,58]],"story":"body","note":"","before":"","after":"","citation":"c3","cited_as":"Okafor, 902 F.4th at 57","pagination":"902 F.4th","sheets":[],"part":"court","passage":"Damages may not exceed the declared value of the goods.","differences":[{"brief":"shall","source":"may","brief_span":[8,13],"passage_span":[8,11]}],"explanation":"","evidence":{"source_id":"source:eaac3af6ded7","source_sha256":"eaac3af6ded7a0a2ed6be613c3109fbb05383c66cb582a7ec5a2292220cd0240","spans":[[263,317]],"normalisations":[]},"decision":{"action":"dismissed","who":"Reviewer","when":"2026-12-25T11:52:10+00:00","reason":"The slip opinion reads so.","notes":[]}}],"notices":[],"terms":[],"missing_sources":[],"checked_copy":null},"fingerprints":{"q1":"92ea4853f9d60c3497e46389f0b7579f","q2":"1a615b9c077a188f9960a71a13239c28","q3":"f195bff145c628c1dd2685da60fb8e7e","c1":"16076fd43c9994969f2fb8fab48f18dc","c2":"eda5d56db490a8406162c4f7181c492e","c3":"ea85488a5d3e699f69197930add69100"}}',0);
CREATE INDEX decisions_by_brief ON decisions (folder, brief);
CREATE INDEX signoffs_by_brief ON signoffs (folder, brief);
CREATE INDEX escalations_by_brief ON escalations (folder, brief);
COMMIT;
PRAGMA user_version = 2;
