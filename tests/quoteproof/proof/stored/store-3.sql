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
INSERT INTO "audits" VALUES('/Matters/Reyes','brief','1.1.0','0c0265433ad971492ce9a1a1800f27bb',0,1,1,'Auditor','2026-12-25T16:58:00+00:00',1);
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
, subject TEXT, draft INTEGER NOT NULL DEFAULT 0);
INSERT INTO "decisions" VALUES(1,'/Matters/Reyes','brief','f522bd971d47c2a751bba5d7c7ad3d58','differs quote-differs','8fe546c62c1444bedf965899af760a54',0,1,'dismissed','Reviewer','2026-12-25T16:57:59+00:00','The slip opinion reads so.','1.1.0','{"id":"q3","kind":"quotation","fingerprint":"f522bd971d47c2a751bba5d7c7ad3d58","former":"f195bff145c628c1dd2685da60fb8e7e","problems":["quote-differs","differs"],"grade":[false,true,false,false],"context":"8fe546c62c1444bedf965899af760a54","words":"f595a17f710679097199f26862223468","sample":[506,809,2100,2349,2593,2604,3445,3558,4033],"authority":"eae7a21f962a93eab794f38fe6930a4c","source":"eaac3af6ded7a0a2ed6be613c3109fbb05383c66cb582a7ec5a2292220cd0240","accepted":true,"heading":"QUOTE DIFFERS","cited_as":"Okafor, 902 F.4th at 57"}',1);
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
INSERT INTO "drafts" VALUES(1,'/Matters/Reyes','brief',1,NULL,'brief.docx','e826202db4411cff05c3982aec1b69c2b2fd7b84847db71a54d73d776559e683','{"runs":[3314932480,5393153,4159396355,2140549892,113568651,3303079820,3556562571,3138613135,1895020816,3170792079,3585339792,235634198,196653722,3697254556,3928247585,322568227,2705576100,415049769,64750378,2527524138,3881929259,276824749,506765614,202580527,2035450413,4262226230,1987011511,2822413751,2614515769,3901945657,1039448507,2595730749,3020992063,1686934980,2247523396,1129942347,1153018315,1822469709,1529405774,3776369483,4000417997,2639375953,3106553556,2747301333,952302294,3309844439,3631334875,1066587869,217541855,149567713,2569638882,3355217250,964238436,2272866792,3194374252,425612784,3955745908,2631292021,1567200119,3137278457],"names":[],"particulars":[],"recurrent":[]}','1.1.0','[{"id":"q1","kind":"quotation","fingerprint":"0c0265433ad971492ce9a1a1800f27bb","former":"92ea4853f9d60c3497e46389f0b7579f","problems":[],"grade":[true,true,true,true],"context":"c77276632d6fefbf6816fcd83bf6254d","words":"826ffa51effd30b1f7ffc7cce83cc15b","sample":[503,852,994,1542,2349,2552,3558,3651,3662],"authority":"eae7a21f962a93eab794f38fe6930a4c","source":"eaac3af6ded7a0a2ed6be613c3109fbb05383c66cb582a7ec5a2292220cd0240","accepted":true,"heading":"QUOTE CONFIRMED","cited_as":"Okafor, 902 F.4th at 56"},{"id":"q2","kind":"quotation","fingerprint":"e029fb6ca2dd37f0d6278137610ad2ac","former":"1a615b9c077a188f9960a71a13239c28","problems":[],"grade":[true,true,true,true],"context":"2bfed1488760b191f85f81c46cc7082b","words":"5954846d296437393b08215f1b598601","sample":[708,1385,1893,2144,2504,3276,3280,3558,3593,3597,3651],"authority":"39ab18092b0a93d6842480f42d0a9ec7","source":"bd166fe90a23411e442b55ed5080a3914652580c8c6915b5a0730bdde9a57e8d","accepted":true,"heading":"QUOTE CONFIRMED","cited_as":"Harlow, 915 F.4th at 201"},{"id":"q3","kind":"quotation","fingerprint":"f522bd971d47c2a751bba5d7c7ad3d58","former":"f195bff145c628c1dd2685da60fb8e7e","problems":["quote-differs","differs"],"grade":[false,true,false,false],"context":"8fe546c62c1444bedf965899af760a54","words":"f595a17f710679097199f26862223468","sample":[506,809,2100,2349,2593,2604,3445,3558,4033],"authority":"eae7a21f962a93eab794f38fe6930a4c","source":"eaac3af6ded7a0a2ed6be613c3109fbb05383c66cb582a7ec5a2292220cd0240","accepted":true,"heading":"QUOTE DIFFERS","cited_as":"Okafor, 902 F.4th at 57"},{"id":"c1","kind":"citation","fingerprint":"4d701df7f02b19b12ccd7708b28c2d65","former":"16076fd43c9994969f2fb8fab48f18dc","problems":[],"grade":[false,false,true,true],"context":"4047e651d1c9188f86ef448e4ace917d","words":"bb18f7f8feeda80446b45ce6fa783843","sample":[77,126,1130,1224,1321,1488,2812,2868,2948,3221,3649],"authority":"eae7a21f962a93eab794f38fe6930a4c","source":"eaac3af6ded7a0a2ed6be613c3109fbb05383c66cb582a7ec5a2292220cd0240","accepted":true,"heading":"CITATION","cited_as":"Okafor v. Brightline Storage, 902 F.4th 55"},{"id":"c2","kind":"citation","fingerprint":"a5fb67c742e699054c43b9b09436a9c7","former":"eda5d56db490a8406162c4f7181c492e","problems":[],"grade":[false,false,true,true],"context":"da605956d11c97d47481cbe9c13c58a7","words":"cc13147117ed00a46674abf8c61ac00b","sample":[910,1008,1180,1224,1321,1591,2948,3021,3221,3621,3763],"authority":"39ab18092b0a93d6842480f42d0a9ec7","source":"bd166fe90a23411e442b55ed5080a3914652580c8c6915b5a0730bdde9a57e8d","accepted":true,"heading":"CITATION","cited_as":"Harlow v. Tern Freight, 915 F.4th 200"},{"id":"c3","kind":"citation","fingerprint":"a018c0fd86158acabfe5984fe0ff43f0","former":"ea85488a5d3e699f69197930add69100","problems":[],"grade":[false,false,true,true],"context":"6a67ca149ca175aa4c1f9c99555c13e0","words":"b17448d5767a27edcd6258e84633e96a","sample":[126,1321,1350,2812,3388],"authority":"eae7a21f962a93eab794f38fe6930a4c","source":"eaac3af6ded7a0a2ed6be613c3109fbb05383c66cb582a7ec5a2292220cd0240","accepted":true,"heading":"CITATION","cited_as":"Okafor v. Brightline Storage, 902 F.4th 55"}]');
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
, overturned TEXT NOT NULL DEFAULT '');
INSERT INTO "escalations" VALUES(1,'/Matters/Reyes','brief','0c0265433ad971492ce9a1a1800f27bb',0,'QUOTE CONFIRMED: “A bailee answers for the goods in his keeping.” (Okafor, 902 F.4th at 56)','Other words.','Auditor','2026-12-25T16:58:00+00:00','{"origin":"audit","mistake":"false_verify","engine":"1.1.0","heading":"QUOTE CONFIRMED","rules":[],"pin":"confirmed","normalisations":[],"words":9,"reading":"text_layer"}','{"states":["open","error"],"quotation":{"id":"q1","text":"A bailee answers for the goods in his keeping.","verdict":"unconfirmed","pin":"unchecked","source":"okafor.txt","pages":["56"],"findings":[{"rule":"confirmation-withdrawn","severity":"error","message":"","also":[]}],"place":[[0,30],[0,76]],"story":"body","note":"","before":"","after":"","citation":"c1","cited_as":"Okafor, 902 F.4th at 56","pagination":"902 F.4th","sheets":[],"part":"court","passage":"A bailee answers for the goods in his keeping.","differences":[],"explanation":"","evidence":{"source_id":"source:eaac3af6ded7","source_sha256":"eaac3af6ded7a0a2ed6be613c3109fbb05383c66cb582a7ec5a2292220cd0240","spans":[[179,224]],"normalisations":[],"steps":[{"how":"same","brief":[0,45],"source":[179,224]}]},"decision":null,"source_note":"","correction":null,"nearest":null},"citation":null}','open','','','','');
CREATE TABLE former_fingerprints (
    former      TEXT PRIMARY KEY,
    fingerprint TEXT NOT NULL
);
CREATE TABLE moves (
    id     INTEGER PRIMARY KEY,
    folder TEXT NOT NULL,
    brief  TEXT NOT NULL,
    old    TEXT NOT NULL,
    new    TEXT NOT NULL
);
CREATE TABLE options (
    folder TEXT NOT NULL,
    brief  TEXT NOT NULL,
    record TEXT NOT NULL,           -- a LastCheck, as JSON
    PRIMARY KEY (folder, brief)
);
INSERT INTO "options" VALUES('/Matters/Reyes','brief','{"options":{"only_problems":true,"support":false,"online":null,"all_comments":false},"pictures":false,"usual_folders":true}');
CREATE TABLE places (
    at_folder TEXT NOT NULL,
    at_name   TEXT NOT NULL,
    file      TEXT NOT NULL,
    draft     INTEGER NOT NULL REFERENCES drafts,
    doubt     TEXT,                 -- a Kin, as JSON: the brief that it may be a draft of, until a person answers
    PRIMARY KEY (at_folder, at_name)
);
INSERT INTO "places" VALUES('/Matters/Reyes','brief','/Matters/Reyes/brief.docx',1,NULL);
CREATE TABLE signoffs (
    id          INTEGER PRIMARY KEY,
    folder      TEXT NOT NULL,
    brief       TEXT NOT NULL,
    text_sha256 TEXT NOT NULL,
    engine      TEXT NOT NULL,
    record      TEXT NOT NULL,      -- a SignOff, as JSON
    retired     INTEGER NOT NULL DEFAULT 0
, newest_draft INTEGER NOT NULL DEFAULT 0);
INSERT INTO "signoffs" VALUES(1,'/Matters/Reyes','brief','e826202db4411cff05c3982aec1b69c2b2fd7b84847db71a54d73d776559e683','1.1.0','{"format":1,"who":"Signer","when":"2026-12-25T16:57:59+00:00","brief":"/Matters/Reyes/brief.docx","sources":"/Matters/Reyes/sources","certificate":"/Matters/Reyes/checked/brief.certificate.docx","evidence":"/Matters/Reyes/checked/brief.evidence.zip","text_sha256":"e826202db4411cff05c3982aec1b69c2b2fd7b84847db71a54d73d776559e683","root":"625f0451bc48a279c4f8a5d28557f1c63ca500c49c1281836c383ea1b969a292","sample":false,"results":{"format":1,"engine":"1.1.0","disclaimer":"Quoteproof compares words and pages. It is not legal advice, and nothing here tells whether a case is still good law.","brief":"brief.docx","brief_sha256":"32cfc2e36b96cb3904fdcb62e96d55fbf6df6663c4ef88b0d869ed4cd5829de0","sources":[{"id":"source:bd166fe90a23","path":"harlow.txt","sha256":"bd166fe90a23411e442b55ed5080a3914652580c8c6915b5a0730bdde9a57e8d","identity":{"kind":"case","name":"Harlow v. Tern Freight","captions":["Harlow v. Tern Freight"],"cites":[{"volume":"915","reporter":"F.4th","page":"200"}],"dockets":[],"court":"United States Court of Appeals","year":"2032","labels":[]},"reading":"text_layer","problem":null,"unread_sheets":[]},{"id":"source:eaac3af6ded7","path":"okafor.txt","sha256":"eaac3af6ded7a0a2ed6be613c3109fbb05383c66cb582a7ec5a2292220cd0240","identity":{"kind":"case","name":"Okafor v. Brightline Storage","captions":["Okafor v. Brightline Storage"],"cites":[{"volume":"902","reporter":"F.4th","page":"55"}],"dockets":[],"court":"United States Court of Appeals","year":"2031","labels":[]},"reading":"text_layer","problem":null,"unread_sheets":[]}],"citations":[{"id":"c1","text":"Okafor v. Brightline Storage, 902 F.4th 55, 56 (14th Cir. 2031)","place":[[0,78],[0,141]],"form":"full","authority":{"kind":"case","name":"Okafor v. Brightline Storage","cites":[{"volume":"902","reporter":"F.4th","page":"55"}],"docket":"","court":"14th Cir.","year":"2031","labels":[],"provision":null,"filing":null,"work":null},"source":"okafor.txt","quotations":["q1"],"source_status":"accepted","findings":[],"existence":null,"support":null,"decision":null},{"id":"c2","text":"Harlow v. Tern Freight, 915 F.4th 200, 201 (14th Cir. 2032)","place":[[1,61],[1,120]],"form":"full","authority":{"kind":"case","name":"Harlow v. Tern Freight","cites":[{"volume":"915","reporter":"F.4th","page":"200"}],"docket":"","court":"14th Cir.","year":"2032","labels":[],"provision":null,"filing":null,"work":null},"source":"harlow.txt","quotations":["q2"],"source_status":"accepted","findings":[],"existence":null,"support":null,"decision":null},{"id":"c3","text":"Okafor, 902 F.4th at 57","place":[[2,60],[2,83]],"form":"short","authority":{"kind":"case","name":"Okafor v. Brightline Storage","cites":[{"volume":"902","reporter":"F.4th","page":"55"}],"docket":"","court":"14th Cir.","year":"2031","labels":[],"provision":null,"filing":null,"work":null},"source":"okafor.txt","quotations":["q3"],"source_status":"accepted","findings":[],"existence":null,"support":null,"decision":null}],"quotations":[{"id":"q1","text":"A bailee answers for the goods in his keeping.","verdict":"confirmed","pin":"confirmed","source":"okafor.txt","pages":["56"],"findings":[],"place":[[0,30],[0,76]],"story":"body","note":"","before":"","after":"","citation":"c1","cited_as":"Okafor, 902 F.4th at 56","pagination":"902 F.4th","sheets":[],"part":"court","passage":"A bailee answers for the goods in his keeping.","differences":[],"explanation":"","evidence":{"source_id":"source:eaac3af6ded7","source_sha256":"eaac3af6ded7a0a2ed6be613c3109fbb05383c66cb582a7ec5a2292220cd0240","spans":[[179,224]],"normalisations":[],"steps":[{"how":"same","brief":[0,45],"source":[179,224]}]},"decision":null,"source_note":"","correction":null,"nearest":null},{"id":"q2","text":"A limit on liability must be brought home to the customer.","verdict":"confirmed","pin":"confirmed","source":"harlow.txt","pages":["201"],"findings":[],"place":[[1,1],[1,59]],"story":"body","note":"","before":"","after":"","citation":"c2","cited_as":"Harlow, 915 F.4th at 201","pagination":"915 F.4th","sheets":[],"part":"court","passage":"A limit on liability must be brought home to the customer.","differences":[],"explanation":"","evidence":{"source_id":"source:bd166fe90a23","source_sha256":"bd166fe90a23411e442b55ed5080a3914652580c8c6915b5a0730bdde9a57e8d","spans":[[138,195]],"normalisations":[],"steps":[{"how":"same","brief":[0,57],"source":[138,195]}]},"decision":null,"source_note":"","correction":null,"nearest":null},{"id":"q3","text":"Damages shall not exceed the declared value of the goods.","verdict":"differs","pin":"confirmed","source":"okafor.txt","pages":["57"],"findings":[{"rule":"quote-differs","severity":"error","message":"Change “shall” to “may”, or bracket it.","also":[]}],"place":[[2,1],[2,58]],"story":"body","note":"","before":"","after":"","citation":"c3","cited_as":"Okafor, 902 F.4th at 57","pagination":"902 F.4th","sheets":[],"part":"court","passage":"Damages may not exceed the declared value of the goods.","differences":[{"brief":"shall","source":"may","brief_span":[8,13],"passage_span":[8,11]}],"explanation":"","evidence":{"source_id":"source:eaac3af6ded7","source_sha256":"eaac3af6ded7a0a2ed6be613c3109fbb05383c66cb582a7ec5a2292220cd0240","spans":[[263,317]],"normalisations":[],"steps":[{"how":"same","brief":[0,7],"source":[263,270]},{"how":"different","brief":[8,13],"source":[271,274]},{"how":"same","brief":[14,56],"source":[275,317]}]},"decision":{"action":"dismissed","who":"Reviewer","when":"2026-12-25T16:57:59+00:00","reason":"The slip opinion reads so.","notes":[]},"source_note":"","correction":{"quotation":"Damages may not exceed the declared value of the goods.","citation":""},"nearest":null}],"notices":[],"terms":[],"missing_sources":[],"files":[],"checked_copy":null},"fingerprints":{"q1":"0c0265433ad971492ce9a1a1800f27bb","q2":"e029fb6ca2dd37f0d6278137610ad2ac","q3":"f522bd971d47c2a751bba5d7c7ad3d58","c1":"4d701df7f02b19b12ccd7708b28c2d65","c2":"a5fb67c742e699054c43b9b09436a9c7","c3":"a018c0fd86158acabfe5984fe0ff43f0"}}',0,1);
CREATE INDEX decisions_by_brief ON decisions (folder, brief);
CREATE INDEX signoffs_by_brief ON signoffs (folder, brief);
CREATE INDEX escalations_by_brief ON escalations (folder, brief);
CREATE INDEX drafts_by_brief ON drafts (folder, brief);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('drafts',1);
COMMIT;
PRAGMA user_version = 3;
