/** Tells our comments from everyone else's, and removes them. */

import { askEach, can, refusal } from "./host.js";
import { bodies } from "./story.js";

/** @import {Reachable} from "./story.js" */

/**
 * @typedef {object} Signature  How a comment is known as ours.
 * @property {string} prefix  Begins one made through Word, which puts the lawyer's name on it.
 * @property {string} author  Of one written into the file.
 * @property {string} anonymous  What that author becomes when Word removes personal information.
 * @property {string} heading  A pattern for how such a comment begins.
 */

/** @typedef {{id: string, words: string, ours: boolean, answered: boolean}} Existing */

/**
 * A comment's text, whichever way it was made and however Word shows its line ends.
 * @param {string} content @param {Signature} signature
 */
export function wordsOf(content, signature) {
  const words = content.replace(/[\s\x00-\x1f]+/g, " ").trim();
  return words.startsWith(signature.prefix) ? words.slice(signature.prefix.length) : words;
}

/** @param {Word.Comment} comment @param {Signature} signature */
function isOurs({ authorName, content }, signature) {
  const text = content.replace(/^[\s\x00-\x1f]+/, "");
  if (authorName === signature.author || text.startsWith(signature.prefix)) return true;
  return authorName === signature.anonymous && new RegExp(`^(?:${signature.heading})`).test(text);
}

/**
 * Visits each comment once. Nobody promises that the body lists the comments in notes, so each note is asked too, in a
 * run of its own, since merely loading notes can fail. Rejects if the body's comments cannot be read.
 * @param {Signature} signature
 * @param {(existing: Existing, comment: Word.Comment, context: Word.RequestContext) => unknown} visit
 * @returns {Promise<boolean>}  Whether the notes could be read too.
 */
async function eachComment(signature, visit) {
  const seen = new Set();
  /** @param {Reachable} story */
  const walk = (story) =>
    Word.run(async (context) => {
      const lists = (await bodies(context, story)).map(({ body }) =>
        body.getComments().load("items/id,items/authorName,items/content"),
      );
      await context.sync();
      const comments = lists.flatMap((list) => list.items).filter(({ id }) => !seen.has(id) && seen.add(id));
      const ours = comments.filter((comment) => isOurs(comment, signature));
      const replies = await askEach(context, ours, (comment) => comment.replies.load("items/id"));
      // A comment whose replies Word will not show may have some.
      const unanswered = new Set(ours.filter((_, at) => replies[at]?.items.length === 0));
      for (const comment of comments) {
        const { id, content } = comment;
        const mine = isOurs(comment, signature);
        const answered = mine && !unanswered.has(comment);
        await visit({ id, words: wordsOf(content, signature), ours: mine, answered }, comment, context);
      }
    });
  await walk("body");
  let complete = true;
  for (const story of can.readNotes() ? /** @type {const} */ (["footnote", "endnote"]) : []) {
    await walk(story).catch((error) => (complete = !refusal(error)));
  }
  return complete;
}

/** @param {Signature} signature */
export async function list(signature) {
  /** @type {Existing[]} */
  const found = [];
  await eachComment(signature, (existing) => existing.ours && found.push(existing));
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
 * @param {Signature} signature
 * @param {{only?: Set<string>, answeredToo?: boolean}} [which]  `only` holds ids.
 * @returns {Promise<Removal>}
 */
export async function remove(signature, { only, answeredToo = false } = {}) {
  const counts = { removed: 0, answered: 0, stuck: 0, others: 0 };
  const complete = await eachComment(signature, async ({ id, ours, answered }, comment, context) => {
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
