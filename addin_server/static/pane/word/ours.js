/** Tells our comments from everyone else's, and removes them. */

import { askEach, refusal } from "./host.js";
import { bodies, noteStories } from "./story.js";

/** @import {Reachable} from "./story.js" */

// parsers/word/comments.py knows our comments by the same signs.
/** Begins a comment made through Word, which puts the lawyer's name on it. */
export const PREFIX = "Quoteproof · ";
/** Of a comment written into the file. */
const AUTHOR = "Quoteproof";
/** Word's "remove personal information" renames every author, so ours are then known by their headings. */
const ANONYMOUS = "Author";
const HEADINGS = [
  "QUOTE (?:CONFIRMED|DIFFERS|UNCONFIRMED)|SOURCE UNAVAILABLE|NO (?:CITATION|QUOTE) ATTACHED",
  "WRONG PIN|OMISSION MAY CHANGE THE SENSE|NOT THE COURT'S WORDS|UNCLOSED QUOTATION MARK",
  "CITATION (?:FORM|VERIFIED|RETRACTED|NOT FOUND|UNCONFIRMED(?: — OUTSIDE COVERAGE)?|SOURCE UNAVAILABLE)",
  "CHECK THE CITATION|APPEARS (?:UN)?SUPPORTED|SUPPORT (?:UNCLEAR|NOT ASSESSED)",
];
const HEADING = new RegExp(`^(?:${HEADINGS.join("|")})(?:[:.\\r\\n]| \\(|$)`);

/** @typedef {{id: string, words: string, ours: boolean, answered: boolean}} Existing */

/**
 * A comment's text, whichever way it was made and however Word shows its line ends.
 * @param {string} content
 */
export function wordsOf(content) {
  const words = content.replace(/[\s\x00-\x1f]+/g, " ").trim();
  return words.startsWith(PREFIX) ? words.slice(PREFIX.length) : words;
}

/** @param {Word.Comment} comment */
function isOurs({ authorName, content }) {
  const text = content.replace(/^[\s\x00-\x1f]+/, "");
  if (authorName === AUTHOR || text.startsWith(PREFIX)) return true;
  return authorName === ANONYMOUS && HEADING.test(text);
}

/**
 * Visits each comment once. Nobody promises that the body lists the comments in notes, so each note is asked too, in a
 * run of its own, since merely loading notes can fail. Rejects if the body's comments cannot be read.
 * @param {(existing: Existing, comment: Word.Comment, context: Word.RequestContext) => unknown} visit
 * @returns {Promise<boolean>}  Whether the notes could be read too.
 */
async function eachComment(visit) {
  const seen = new Set();
  /** @param {Reachable} story */
  const walk = (story) =>
    Word.run(async (context) => {
      const lists = (await bodies(context, story)).map(({ body }) =>
        body.getComments().load("items/id,items/authorName,items/content"),
      );
      await context.sync();
      const comments = lists.flatMap((list) => list.items).filter(({ id }) => !seen.has(id) && seen.add(id));
      const ours = comments.filter((comment) => isOurs(comment));
      const replies = await askEach(context, ours, (comment) => comment.replies.load("items/id"));
      // A comment whose replies Word will not show may have some.
      const unanswered = new Set(ours.filter((_, at) => replies[at]?.items.length === 0));
      for (const comment of comments) {
        const { id, content } = comment;
        const mine = isOurs(comment);
        const answered = mine && !unanswered.has(comment);
        await visit({ id, words: wordsOf(content), ours: mine, answered }, comment, context);
      }
    });
  await walk("body");
  let complete = true;
  for (const story of noteStories()) {
    await walk(story).catch((error) => (complete = !refusal(error)));
  }
  return complete;
}

export async function list() {
  /** @type {Existing[]} */
  const found = [];
  await eachComment((existing) => existing.ours && found.push(existing));
  return found;
}

/**
 * @typedef {object} Removal
 * @property {number} removed
 * @property {number} answered  Left, because deleting a comment deletes its replies.
 * @property {number} stuck  Word refused to delete them.
 * @property {number} others  Other people's, which are never touched.
 * @property {boolean} complete  False if the notes could not be looked through.
 */

/**
 * @param {{only?: Set<string>, answeredToo?: boolean}} [which]  `only` holds ids.
 * @returns {Promise<Removal>}
 */
export async function remove({ only, answeredToo = false } = {}) {
  const counts = { removed: 0, answered: 0, stuck: 0, others: 0 };
  const complete = await eachComment(async ({ id, ours, answered }, comment, context) => {
    if (!ours) return counts.others++;
    if (only && !only.has(id)) return undefined;
    if (answered && !answeredToo) return counts.answered++;
    try {
      comment.delete();
      await context.sync();
      return counts.removed++;
    } catch (error) {
      refusal(error);
      return counts.stuck++;
    }
  });
  return { ...counts, complete };
}
