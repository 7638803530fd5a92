/** Holds the text that the server checked, in the terms that anchoring needs. */

import { Stream } from "./stream.js";
import { key } from "./text.js";

/** @import {Paragraph, Place, Point} from "../../shared/types.js" */
/** @import {Span} from "./stream.js" */
/** @typedef {Paragraph["story"]} Story */

export class Checked {
  /** @type {Map<Story, Stream>} */
  #streams = new Map();

  /** @param {Paragraph[]} paragraphs @param {Map<Story, Stream>} snapshot  Word's own text when it gave the file. */
  constructor(paragraphs, snapshot) {
    this.paragraphs = paragraphs;
    this.snapshot = snapshot;
  }

  /**
   * Returns where a checked span stands in the document now; null if it, or the words beside it, have been edited. Word's text
   * can differ from the file's with no edit at all, so a difference counts only if Word's own text has changed too.
   * @param {Story} story @param {Span} span @param {Stream} now
   */
  find(story, span, now) {
    if (span[0] >= span[1]) return null;
    const [file, then] = [this.stream(story), this.snapshot.get(story)];
    const same = file.follow(span, now);
    if (same || !then) return same;
    const carried = file.carry(span, then);
    return carried && then.follow(carried, now);
  }

  /**
   * Paragraphs of other stories take no room in it, so the server's paragraph numbers index its `starts`.
   * @param {Story} story
   */
  stream(story) {
    const stream =
      this.#streams.get(story) ??
      new Stream(this.paragraphs.map((each) => (each.story === story ? key(each.text) : "")));
    this.#streams.set(story, stream);
    return stream;
  }

  /** @param {Place} place */
  story([[paragraph]]) {
    return this.paragraphs[paragraph].story;
  }

  /** @param {Place} place @returns {Span} */
  span([start, end]) {
    const [from, to] = [this.#offset(start), this.#offset(end)];
    return from < to ? [from, to] : this.#beside(start);
  }

  /**
   * Returns the word of the body at which a note or text box is attached.
   * @param {Place} place
   * @returns {Span}
   */
  mark([point]) {
    for (let mark = this.paragraphs[point[0]].mark; mark; mark = this.paragraphs[point[0]].mark) point = mark;
    return this.#beside(point);
  }

  /** @param {Place} place @param {number} count */
  openingWords([[paragraph, offset], end], count) {
    const characters = [...this.paragraphs[paragraph].text].slice(offset, end[0] === paragraph ? end[1] : undefined);
    const words = characters.join("").trim().split(/\s+/);
    return words.slice(0, count).join(" ") + (words.length > count ? " …" : "");
  }

  /** @param {Point} point */
  #before([paragraph, offset]) {
    return [...this.paragraphs[paragraph].text].slice(0, offset).join("");
  }

  /** @param {Point} point */
  #offset(point) {
    const { starts } = this.stream(this.paragraphs[point[0]].story);
    return starts[point[0]] + key(this.#before(point)).length;
  }

  /**
   * Returns the word before a point; at the start of a paragraph, the nearest word.
   * @param {Point} point
   * @returns {Span}
   */
  #beside(point) {
    const at = this.#offset(point);
    const lengths = (/** @type {string} */ text) =>
      text
        .split(/\s+/)
        .map((word) => key(word).length)
        .filter(Boolean);
    const previous = lengths(this.#before(point)).at(-1);
    if (previous) return [at - previous, at];
    const { story } = this.paragraphs[point[0]];
    const worded = (/** @type {Paragraph} */ each) => each.story === story && key(each.text) !== "";
    const next = this.paragraphs.slice(point[0]).find(worded);
    if (next) return [at, at + lengths(next.text)[0]];
    return [at - (lengths(this.paragraphs.filter(worded).at(-1)?.text ?? "").at(-1) ?? 0), at];
  }
}
