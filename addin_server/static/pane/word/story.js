/** Reads the body or the notes of the open document. */

import { askEach, can, refusal } from "./host.js";
import { Stream } from "./stream.js";
import { key } from "./text.js";

/** @typedef {"body" | "footnote" | "endnote"} Reachable */

/**
 * @typedef {object} Line  A paragraph of the open document.
 * @property {Word.Paragraph} paragraph
 * @property {Word.NoteItem | undefined} note
 * @property {string} reviewed  Its text as a range reports it: without deletions, but perhaps with hidden text.
 */

/** @typedef {{lines: Line[], stream: Stream}} Live  The stream holds what a reader sees, as nearly as Word tells. */

/** @returns {Reachable[]}  Those that this Word can open. */
export const noteStories = () => (can.readNotes() ? ["footnote", "endnote"] : []);

/** Returns the text of each story that Word will show. Each has a run of its own, since merely loading notes can fail. */
export async function snapshot() {
  /** @type {Map<Reachable, Stream>} */
  const streams = new Map();
  for (const story of /** @type {Reachable[]} */ (["body", ...noteStories()])) {
    await Word.run(async (context) => streams.set(story, (await read(context, story)).stream)).catch(refusal);
  }
  return streams;
}

/**
 * @param {Word.RequestContext} context @param {Reachable} story
 * @returns {Promise<{body: Word.Body, note?: Word.NoteItem}[]>}
 */
export async function bodies(context, story) {
  const { body } = context.document;
  if (story === "body") return [{ body }];
  const notes = (story === "footnote" ? body.footnotes : body.endnotes).load("items/type");
  await context.sync();
  return notes.items.map((note) => ({ body: note.body, note }));
}

/**
 * @param {Word.RequestContext} context @param {Reachable} story
 * @returns {Promise<Live>}
 */
export async function read(context, story) {
  const parts = (await bodies(context, story)).map(({ body, note }) => ({
    note,
    paragraphs: body.paragraphs.load("items/text"),
  }));
  await context.sync();
  const found = parts.flatMap(({ note, paragraphs }) => paragraphs.items.map((paragraph) => ({ paragraph, note })));
  const reviewed = await askEach(context, found, ({ paragraph }) =>
    can.comment() ? paragraph.getReviewedText("Current") : undefined,
  );
  const visible = await askEach(context, found, ({ paragraph }) =>
    can.readVisibleText() ? paragraph.getText() : undefined,
  );
  const lines = found.map((each, at) => ({ ...each, reviewed: reviewed[at]?.value ?? each.paragraph.text }));
  return { lines, stream: new Stream(lines.map((line, at) => key(visible[at]?.value ?? line.reviewed))) };
}

/**
 * Queues a read of a range's text with tracked changes accepted, or as near to that as this Word comes.
 * @param {Word.Range} range
 * @returns {() => string}  Gives the key, after the next sync.
 */
export function keyOf(range) {
  if (!can.comment()) {
    range.load("text");
    return () => key(range.text);
  }
  const text = range.getReviewedText("Current");
  return () => key(text.value);
}
