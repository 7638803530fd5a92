/** The API's shapes. docs/api.md explains them. */

/** @typedef {[paragraph: number, offset: number]} Point  The offset counts code points, not UTF-16 units. */
/** @typedef {[start: Point, end: Point]} Place */
/** @typedef {"error" | "warning" | "note"} Severity */
/** @typedef {"error" | "warning" | "unchecked" | "note" | "ok" | "plain"} Tone */
/** @typedef {"problems" | "unchecked" | "confirmed" | "citations"} Group */
/** @typedef {"accepted" | "dismissed" | "noted"} Action */
/** @typedef {{only_problems: boolean, all_comments: boolean, support: boolean, online: boolean | null}} Options */
/** @typedef {Partial<Options> & {remembered?: boolean}} Switches  With `remembered`, those left out are the brief's last. */
/** @typedef {{problems: number, undecided: number, unchecked: number, confirmed: number, accepted: number, dismissed: number}} Counts */
/** @typedef {{folder: string, brief: string, why: string}} DraftQuestion */

/**
 * @typedef {object} Summary
 * @property {"not-checked" | "to-review" | "reviewed" | "signed" | "needs-reverification"} state
 * @property {string} text
 * @property {Counts | null} counts
 * @property {number} draft
 * @property {string} later_draft  The name of the file that holds a later draft, if one does.
 * @property {string[]} to_reverify
 * @property {DraftQuestion | null} question
 * @property {Options} options
 */

/** @typedef {{name: string, check: Check | null, summary: Summary, from_word: boolean}} Brief */
/** @typedef {{certainty: "same" | "unsure", matter: string, matter_name: string, brief: string, why: string, options: Options}} Kin */
/** @typedef {{name: string, path: string}} Saved  `path` is the whole path on this computer. */

/**
 * @typedef {object} Status
 * @property {string} version
 * @property {string} folder
 * @property {boolean} watching
 * @property {string} reviewer  The name that decisions are recorded under, unless another is given.
 * @property {number} upload_bytes
 * @property {string[]} source_suffixes
 */

/**
 * @typedef {object} Check
 * @property {string} id
 * @property {string} matter
 * @property {string} brief
 * @property {"queued" | "running" | "done" | "failed" | "cancelled"} state
 * @property {string} stage
 * @property {number} done
 * @property {number} total
 * @property {string | null} error
 * @property {Options} switches
 * @property {boolean} from_word  It is of the document that the pane sent, not of a file in the matter.
 */

/**
 * @typedef {object} Matter
 * @property {string} id
 * @property {string} name
 * @property {string} folder
 * @property {Brief[]} briefs
 * @property {string[]} sources
 * @property {string} revision  It changes when a decision is made or the source table is edited, from anywhere.
 * @property {boolean} online  What the settings say for a check that does not give `online`.
 */

/**
 * @typedef {object} Paragraph
 * @property {string} text
 * @property {"body" | "footnote" | "endnote" | "text_box"} story
 * @property {string} note
 * @property {Point | null} mark
 */

/** @typedef {{subject: string, text: string, severity: Severity | null, place: Place}} Comment */
/** @typedef {{text: string, kind: "same" | "changed" | "omitted" | "quoted" | "context"}} Piece */
/** @typedef {{action: Action, who: string, when: string, reason: string, text: string}} Decision */
/** @typedef {{heading: string, tone: Tone, message: string, link: string, basis: string}} Existence */
/** @typedef {{text: string, where: string, has_pages: boolean}} Passage */
/** @typedef {{heading: string, tone: Tone, proposition: string, advice: string, passages: Passage[], remarks: string[]}} Support */

/**
 * @typedef {object} Item
 * @property {string} subject
 * @property {"quotation" | "citation" | "notice"} kind
 * @property {string} heading
 * @property {string} title
 * @property {Tone} tone
 * @property {Group} group
 * @property {Place} place
 * @property {string} where  "footnote 3"; empty in the body.
 * @property {string} before
 * @property {string} text
 * @property {string} after
 * @property {Piece[]} brief  `text`, with what differs marked.
 * @property {Piece[]} source  The source's words; empty when they were not found.
 * @property {string[]} lines
 * @property {string} location
 * @property {boolean} has_pages
 * @property {Existence | null} existence
 * @property {Support | null} support
 * @property {Decision | null} decision
 * @property {"open" | "accepted" | "dismissed"} state
 * @property {string} whereabouts  Its heading and paragraph in the brief, or its note.
 * @property {{quotation: string, citation: string} | null} correction  Text that is ready to paste.
 * @property {boolean} is_new  The last draft did not have this problem.
 * @property {string} was  The heading of the last draft's problem, which this mends.
 * @property {string[]} lapsed  Earlier decisions on it that no longer apply.
 * @property {boolean} decide_again
 * @property {Passage | null} nearest  The source's sentence that is most like words that were not found.
 * @property {boolean} read_first  The advice on its support is unclear, so a person should read it before the rest.
 */

/** @typedef {{was: string, outcome: string, subject: string}} Mended */
/** @typedef {{was: string, why: string, subject: string, decide_again: boolean, recent: boolean}} Lapse */
/** @typedef {{number: number, earlier: string, new_problems: string[], mended: Mended[], gone: Mended[], lapsed: Lapse[]}} Changes */

/**
 * @typedef {object} Results
 * @property {string} check
 * @property {string} matter
 * @property {string} brief
 * @property {string} disclaimer
 * @property {string[]} warnings
 * @property {string} coverage  How many quotations could be compared at all, as a sentence.
 * @property {string} little_compared  When it is not empty, show it before all else.
 * @property {Changes | null} changes
 * @property {string} changes_text
 * @property {string[]} lapse_texts  Each of `changes.lapsed` in its maker's words.
 * @property {DraftQuestion | null} question
 * @property {{subject: string, text: string}[]} disputed  Questions about results that nobody has ruled on.
 * @property {Counts} counts
 * @property {Paragraph[]} paragraphs
 * @property {Comment[]} comments
 * @property {Item[]} items
 * @property {{authority: string, quotations: string[]}[]} missing_sources
 * @property {{path: string, problem: string}[]} unread_sources
 */

/** @typedef {{kind: "quoted" | "changed" | "omitted", left: number, top: number, width: number, height: number}} Box */
/** @typedef {{sheet: number, label: string, width: number, height: number, image: string, boxes: Box[]}} Sheet */
/** @typedef {{source: string, sheet_count: number, notice: string, label?: string, sheets: Sheet[], excerpt: Piece[]}} Pages */

/** @typedef {{authority: string, file: string, status: string, note: string, cited: boolean, firm: boolean, short_for: string, clues: string[]}} Row */
/** @typedef {{folder: string, rows: Row[], files: string[], statuses: string[]}} Table */

/** @typedef {{sentence: string, passages: Passage[], advice: string}} Best */
/** @typedef {{name: string, quotations: number, citations: number}} Wanted */
/** @typedef {{authorities: Wanted[], record: Wanted[], batches: string[][], incomplete: number, text: string}} PullList */

/** @typedef {"brief" | "opposing_brief" | "source"} Chosen */
/** @typedef {{authority: string, citation: string, reason: string}} Offer */

/**
 * @typedef {object} MatterFile
 * @property {string} path  From the matter's folder. A folder that was not entered ends in a slash.
 * @property {"brief" | "source" | "unused"} role
 * @property {string} reason
 * @property {"uncited" | "copy" | "commentary" | "rejected" | "unreadable" | "skipped" | null} unused
 * @property {string[]} authorities
 * @property {Offer[]} offers  The missing authorities that it might be, the likeliest first.
 * @property {string} source  Its `file` in the source table; empty if the check did not read it.
 * @property {string} within  The zip that holds it.
 * @property {Chosen | null} chosen
 * @property {Chosen[]} choices
 */

/** @typedef {{id: string, path: string, when: string}} Removal */
/** @typedef {{files: MatterFile[], removed: Removal[]}} Inventory */
/** @typedef {{taken: "source" | "brief" | "draft" | "question", path: string, why: string, replaced: Removal | null}} Intake */

export {};
