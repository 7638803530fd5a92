/** Puts into words what happened in the document. The words of verdicts come from the server. */

import { counted } from "../shared/dom.js";

/** @import {Notice, Offer} from "./activity.js" */
/** @import {Outcome, Placement} from "./word/annotate.js" */
/** @import {Removal} from "./word/ours.js" */
/** @import {Selection} from "./word/select.js" */

const WRITTEN_ON = "someone has replied or added a note";
const EDITED = "These words, or those beside them, were edited after the check. Check again.";

/** @type {Partial<Record<Placement | Selection, string>>} What to say under an item. */
export const REMARKS = {
  paragraph: "Word could not pick out these words, so the comment is on their paragraph.",
  mark: "Word takes no comment there, so the comment is on its mark in the text.",
  edited: EDITED,
  changed: EDITED,
  lost: "These words are no longer in the document. Check again.",
};
export const NO_COMMENTS =
  "This version of Word does not let an add-in write comments. " +
  "The results are all below, and the commented copy has the comments.";
export const NOTHING_COMPARED =
  "This matter has none of the quoted sources, so the comments from the earlier check were left as they are. " +
  "Choose the brief's matter, or drop its sources here.";
export const NOT_SELECTED = "Word would not select these words.";

/** @param {number} number @param {string} one @param {string} many */
const agreeing = (number, one, many) => (number === 1 ? one : many);

/** @param {number} number */
const undeleted = (number) =>
  `Word would not remove ${counted(number, "comment")} of ours. Delete ${agreeing(number, "it", "them")} by hand`;

/**
 * @param {[unknown, Notice["tone"], string, Offer[]?][]} rows  Each is said if its first cell is truthy.
 * @returns {Notice[]}
 */
const said = (rows) => rows.flatMap(([applies, tone, text, offers]) => (applies ? [{ tone, text, offers }] : []));

/**
 * Returns what to say once the comments have been written.
 * @param {Outcome} outcome @param {number} total  How many comments there should be.
 * @param {Offer[]} copy  The ways to get the commented copy.
 */
export function afterCommenting({ placements, refusal, stale, answered, unreplaced }, total, copy) {
  const count = (/** @type {Placement} */ kind) => [...placements.values()].filter((each) => each === kind).length;
  const [edited, refused] = [count("edited"), count("refused")];
  const placed = placements.size - edited - refused;
  const code = refusal && ` (${refusal})`;
  return said([
    [total && placed === total, "ok", `${counted(total, "comment")} in the document. Your text is unchanged.`],
    [
      placements.size < total,
      "warning",
      `Stopped after ${placed} of ${counted(total, "comment")}. Earlier ones may be out of date.`,
    ],
    [
      refused,
      "warning",
      `Word refused ${placed ? `${refused} of the ${total} comments` : "to add comments"}${code}. ` +
        "The results are all below, and the commented copy has every comment.",
      copy,
    ],
    [
      edited,
      "warning",
      `${counted(edited, "passage")} changed during the check, so ${agreeing(edited, "it has", "they have")} no new comment. Check again.`,
    ],
    [stale, "warning", `${undeleted(stale)}: ${agreeing(stale, "it is", "they are")} out of date.`],
    [
      unreplaced,
      "warning",
      `Kept ${counted(unreplaced, "earlier comment")} that could not be replaced, and that may be out of date.`,
    ],
    [answered, "note", `Kept ${counted(answered, "outdated comment")} of ours, because ${WRITTEN_ON}.`],
  ]);
}

/**
 * Returns what to say once our comments have been removed.
 * @param {Removal} removal @param {Offer} answeredToo @param {Offer} [cleanCopy]  It needs the server.
 */
export function afterRemoving({ removed, answered, stuck, others, complete }, answeredToo, cleanCopy) {
  const done = removed ? `Removed ${counted(removed, "comment")}.` : "There were none to remove.";
  const clean = complete && !answered && !stuck;
  return said([
    [clean, "ok", `${done} No Quoteproof comment is left.`],
    [!clean && removed, "note", done],
    [
      answered,
      "warning",
      `${counted(answered, "comment")} of ours ${agreeing(answered, "is", "are")} still there, because ${WRITTEN_ON}. ` +
        "Word would delete their words too." +
        (cleanCopy ? " A clean copy keeps them." : " Start Quoteproof for a clean copy that keeps them."),
      cleanCopy ? [cleanCopy, answeredToo] : [answeredToo],
    ],
    [stuck, "error", `${undeleted(stuck)} before filing.`],
    [!complete, "warning", "Word would not show the comments in footnotes and endnotes. Look there before filing."],
    [
      others,
      "note",
      `${counted(others, "comment")} by other people ${agreeing(others, "is", "are")} still in the document.`,
    ],
  ]);
}
