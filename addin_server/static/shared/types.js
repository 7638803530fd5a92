/** The API's shapes. docs/api.md explains them. */

/** @typedef {[paragraph: number, offset: number]} Point  The offset counts code points, not UTF-16 units. */
/** @typedef {[start: Point, end: Point]} Place */
/** @typedef {"error" | "warning" | "note"} Severity */
/** @typedef {"error" | "warning" | "unchecked" | "note" | "ok" | "plain"} Tone */
/** @typedef {"problems" | "unchecked" | "confirmed" | "citations"} Group */
/** @typedef {"accepted" | "dismissed" | "noted"} Action */
/** @typedef {{only_problems?: boolean, online?: boolean, support?: boolean}} Switches */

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
 * @property {{only_problems: boolean, support: boolean, online: boolean | null}} switches
 * @property {boolean} from_word  It is of the document that the pane sent, not of a file in the matter.
 */

/**
 * @typedef {object} Matter
 * @property {string} id
 * @property {string} name
 * @property {string} folder
 * @property {{name: string, check: Check | null}[]} briefs
 * @property {string[]} sources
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
 */

/**
 * @typedef {object} Results
 * @property {string} check
 * @property {string} matter
 * @property {string} brief
 * @property {string} disclaimer
 * @property {string[]} warnings
 * @property {{problems: number, undecided: number, unchecked: number, confirmed: number}} counts
 * @property {Paragraph[]} paragraphs
 * @property {Comment[]} comments
 * @property {Item[]} items
 * @property {{authority: string, quotations: string[]}[]} missing_sources
 * @property {{path: string, problem: string}[]} unread_sources
 */

/** @typedef {{kind: "quoted" | "changed" | "omitted", left: number, top: number, width: number, height: number}} Box */
/** @typedef {{sheet: number, label: string, width: number, height: number, image: string, boxes: Box[]}} Sheet */
/** @typedef {{source: string, sheet_count: number, notice: string, sheets: Sheet[], excerpt: Piece[]}} Pages */

/** @typedef {{authority: string, file: string, status: string, note: string}} Row */
/** @typedef {{rows: Row[], files: string[], statuses: string[]}} Table */

export {};
