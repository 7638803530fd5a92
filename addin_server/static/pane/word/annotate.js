/** Brings the open document's comments into line with a check. Adding and deleting comments is all that it writes. */

import { anchors, paragraphs } from "./anchor.js";
import { askEach, refusal } from "./host.js";
import * as ours from "./ours.js";
import { sealOf, sealed } from "./seal.js";
import { keyOf, noteStories, read } from "./story.js";
import { key } from "./text.js";

/** @import {Comment} from "../../shared/types.js" */
/** @import {Anchor} from "./anchor.js" */
/** @import {Checked} from "./checked.js" */
/** @import {Reachable} from "./story.js" */

/**
 * @typedef {"words" | "paragraph" | "mark" | "edited" | "refused"} Placement
 * Where a comment went: on its words, on their paragraph, or at their note's mark. Or why it went nowhere.
 */

/**
 * @typedef {object} Outcome
 * @property {Map<string, Placement>} placements  By subject. A comment that was never reached has none.
 * @property {string} refusal  Word's code for the last call that it refused.
 * @property {number} stale  Earlier comments that are out of date and could not be removed.
 * @property {number} answered  Earlier comments that are out of date and were left for someone's words in them.
 * @property {number} unreplaced  Earlier comments that were left because what should replace them was not written.
 */

/** Comments whose ranges are looked for together. Small, so that progress shows and Stop is heard. */
const TOGETHER = 20;
/** After this many refusals in a row, the rest would be refused too. */
const PATIENCE = 3;
const OPENING_WORDS = 6;

/**
 * @param {Comment[]} comments @param {Checked} checked
 * @param {{signal: AbortSignal, onProgress: (done: number) => void}} control
 * @returns {Promise<Outcome>}
 */
export async function annotate(comments, checked, control) {
  const writer = new Writer(comments, checked, control);
  try {
    await writer.write();
  } catch (error) {
    writer.outcome.refusal = refusal(error);
  }
  const { placements } = writer.outcome;
  for (const { subject } of control.signal.aborted ? [] : comments) {
    if (!placements.has(subject)) placements.set(subject, "refused");
  }
  return writer.outcome;
}

class Writer {
  /** @type {Outcome} */
  outcome = { placements: new Map(), refusal: "", stale: 0, answered: 0, unreplaced: 0 };
  /** @type {Map<string, string>} The seal of each earlier comment, by id, until this check finds it still right. */
  #unclaimed = new Map();
  /** @type {Set<string>} These earlier comments are on words that have their new comment. */
  #replaced = new Set();
  /** @type {Set<string>} These earlier comments are on words whose new comment Word refused. */
  #needed = new Set();
  /** A comment went unwritten whose words were not found, so any earlier one may be all that speaks of them. */
  #lost = false;
  #refusals = 0;
  #notesRefuse = false;

  /** @param {Comment[]} comments @param {Checked} checked @param {Parameters<typeof annotate>[2]} control */
  constructor(comments, checked, control) {
    this.comments = comments;
    this.checked = checked;
    this.control = control;
  }

  /** When Word takes no more comments, the earlier ones that are still right must yet be told from the rest. */
  get #stopped() {
    return this.control.signal.aborted || (this.#refusals >= PATIENCE && !this.#unclaimed.size);
  }

  /** The new go in before the old come out, so that an interruption never leaves the brief bare. */
  async write() {
    this.#unclaimed = new Map((await ours.list()).map(({ id, seal }) => [id, seal]));
    const within = (/** @type {string} */ story) =>
      this.comments.filter(({ place }) => this.checked.story(place) === story);
    await this.#story("body", within("body"));
    for (const story of noteStories()) await this.#story(story, within(story)).catch(refusal);
    // What is left is in text boxes, or in notes that this Word will not open.
    await this.#story(
      "body",
      this.comments.filter(({ subject }) => !this.outcome.placements.has(subject)),
    );
    if (this.control.signal.aborted || !this.#unclaimed.size) return;
    const spent = [...this.#unclaimed.keys()].filter(
      (id) => !this.#needed.has(id) && (!this.#lost || this.#replaced.has(id)),
    );
    this.outcome.unreplaced = this.#unclaimed.size - spent.length;
    const removal = await ours.remove({ only: new Set(spent) });
    Object.assign(this.outcome, { stale: removal.stuck, answered: removal.answered });
  }

  /** @param {Reachable} story @param {Comment[]} comments  Those from another story go at their marks in this one. */
  async #story(story, comments) {
    if (!comments.length || this.#stopped) return;
    const { checked } = this;
    await Word.run(async (context) => {
      const live = await read(context, story);
      const found = comments.flatMap((comment) => {
        const direct = checked.story(comment.place) === story;
        const was = direct ? checked.span(comment.place) : checked.mark(comment.place);
        const span = checked.find(story, was, live.stream);
        if (!span) this.#record(comment, was[0] < was[1] ? "edited" : "refused");
        this.#lost ||= !span;
        return span ? [{ comment, span, direct }] : [];
      });
      while (found.length && !this.#stopped) {
        const batch = found.splice(0, TOGETHER);
        const targets = await anchors(
          context,
          live,
          batch.map(({ span }) => span),
        );
        for (const [at, { comment, direct }] of batch.entries()) {
          if (!this.#stopped) this.#record(comment, await this.#place(context, comment, targets[at], direct));
        }
      }
    });
  }

  /** @param {Comment} comment @param {Placement} placement */
  #record(comment, placement) {
    this.outcome.placements.set(comment.subject, placement);
    this.control.onProgress(this.outcome.placements.size);
  }

  /**
   * @param {Word.RequestContext} context @param {Comment} comment @param {Anchor} anchor @param {boolean} direct
   * @returns {Promise<Placement>}
   */
  async #place(context, comment, anchor, direct) {
    const range = await verified(context, anchor);
    this.#lost ||= !range;
    if (!range) return "edited";
    const { note } = anchor.lines[0];
    const placement = !direct ? "mark" : range === anchor.range ? "words" : "paragraph";
    // The server's text already quotes the opening words of anything outside the body.
    const pointer = placement === "paragraph" && !note && this.checked.openingWords(comment.place, OPENING_WORDS);
    const text = pointer ? `${comment.text}\nThis is about the words “${pointer}”` : comment.text;

    const here = await this.#earlier(context, range);
    if (this.#claim(here, text)) return placement;
    const atMark = note ? await this.#earlier(context, note.reference) : [];
    if (this.#claim(atMark, text)) return "mark";
    const written = await this.#write(context, range, note, text);
    if (!written) for (const id of [...here, ...atMark]) this.#needed.add(id);
    // A paragraph or a mark may also carry the comments of other words.
    else if (placement === "words") for (const id of here) this.#replaced.add(id);
    return !written ? "refused" : written === range ? placement : "mark";
  }

  /**
   * Writes a comment on its range, or else at its note's mark, and returns the range that took it.
   * @param {Word.RequestContext} context @param {Word.Range} range @param {Word.NoteItem | undefined} note
   * @param {string} text
   */
  async #write(context, range, note, text) {
    if (this.#refusals >= PATIENCE) return undefined;
    if (note && !this.#notesRefuse) {
      if (await this.#insert(context, range, text)) return range;
      this.#notesRefuse = true;
    }
    const target = note?.reference ?? range;
    const inserted = await this.#insert(context, target, text);
    this.#refusals = inserted ? 0 : this.#refusals + 1;
    return inserted ? target : undefined;
  }

  /**
   * Returns the ids of the unclaimed comments on a range.
   * @param {Word.RequestContext} context @param {Word.Range} range
   */
  async #earlier(context, range) {
    if (!this.#unclaimed.size) return [];
    const found = await commentsOn(context, range);
    this.#lost ||= !found;
    return (found ?? []).map(({ id }) => id).filter((id) => this.#unclaimed.has(id));
  }

  /**
   * Keeps an earlier comment that says the same, with what people have added to it and whether it was resolved.
   * @param {string[]} ids @param {string} text
   */
  #claim(ids, text) {
    const same = ids.find((id) => this.#unclaimed.get(id) === sealOf(text));
    return same !== undefined && this.#unclaimed.delete(same);
  }

  /**
   * Adds one comment in a sync of its own, since several in one can hang Undo.
   * @param {Word.RequestContext} context @param {Word.Range} range @param {string} text
   */
  async #insert(context, range, text) {
    try {
      range.insertComment(sealed(text));
      await context.sync();
      return true;
    } catch (error) {
      // Word may have made the comment and failed afterwards.
      const code = refusal(error);
      const made = (await commentsOn(context, range))?.some(
        ({ id, content }) => !this.#unclaimed.has(id) && content.includes(sealOf(text)),
      );
      if (!made) this.outcome.refusal = code;
      return made;
    }
  }
}

/**
 * Returns the comments on a range, or nothing if Word will not say.
 * @param {Word.RequestContext} context @param {Word.Range} range
 */
async function commentsOn(context, range) {
  const [found] = await askEach(context, [range], () => range.getComments().load("items/id,items/content"));
  return found?.items;
}

/**
 * Reads the text again at the last moment. Gives the words' own range if it holds them, else their paragraphs if those
 * are untouched, else nothing.
 * @param {Word.RequestContext} context @param {Anchor} anchor
 */
async function verified(context, anchor) {
  const { range, words, lines } = anchor;
  const [text] = range ? await askEach(context, [range], keyOf) : [];
  if (range && text?.() === words) return range;
  const [whole] = await askEach(context, [anchor], () => {
    const around = paragraphs(anchor);
    return { around, text: keyOf(around) };
  });
  return whole?.text() === lines.map((line) => key(line.reviewed)).join("") ? whole.around : undefined;
}
