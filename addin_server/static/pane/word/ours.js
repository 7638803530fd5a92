/** Tells our comments from everyone else's, and removes them. */

import { askEach, refusal } from "./host.js";
import { originOf } from "./seal.js";
import { bodies, noteStories } from "./story.js";

/** @import {Reachable} from "./story.js" */

/**
 * @typedef {object} Existing
 * @property {string} id
 * @property {import("./seal.js").Origin | null} origin  It is null for someone else's comment.
 * @property {boolean} answered  Someone has replied to it or typed in it, and deleting it would delete their words.
 */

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
      const origins = comments.map(({ authorName, content }) => originOf(authorName, content));
      const ours = comments.filter((_, at) => origins[at]?.untouched);
      const replies = await askEach(context, ours, (comment) => comment.replies.load("items/id"));
      // A comment whose replies Word will not show may have some.
      const unanswered = new Set(ours.filter((_, at) => replies[at]?.items.length === 0));
      for (const [at, comment] of comments.entries())
        await visit({ id: comment.id, origin: origins[at], answered: !unanswered.has(comment) }, comment, context);
    });
  await walk("body");
  let complete = true;
  for (const story of noteStories()) {
    await walk(story).catch((error) => (complete = !refusal(error)));
  }
  return complete;
}

/** Returns the comments that we wrote. */
export async function list() {
  /** @type {({id: string} & import("./seal.js").Origin)[]} */
  const found = [];
  await eachComment(({ id, origin }) => origin && found.push({ id, ...origin }));
  return found;
}

/**
 * @typedef {object} Removal
 * @property {number} removed
 * @property {number} answered  These were left, because deleting one deletes its replies and what was typed in it.
 * @property {number} stuck  Word refused to delete them.
 * @property {number} others  Other people's, which are never touched.
 * @property {boolean} complete  False if the notes could not be looked through.
 */

/**
 * Removes our comments, one to a sync so that a refusal costs only its own.
 * @param {{only?: Set<string>, answeredToo?: boolean}} [which]  `only` holds ids.
 * @returns {Promise<Removal>}
 */
export async function remove({ only, answeredToo = false } = {}) {
  const counts = { removed: 0, answered: 0, stuck: 0, others: 0 };
  const complete = await eachComment(async ({ id, origin, answered }, comment, context) => {
    if (!origin) return counts.others++;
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
