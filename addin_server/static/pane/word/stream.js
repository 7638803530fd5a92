/**
 * Finds a checked passage in the document as it now stands. Paragraph numbers are no guide, since the lawyer goes on
 * typing and Word counts deleted paragraphs. So a story is one run of keys, and a passage is known by its surroundings.
 */

import { interleaved } from "./interleaved.js";

/** @typedef {[from: number, to: number]} Span  Half-open. */

/** How much must be unchanged on each side. The least covers the lead-in's last words and the start of the citation. */
const REACHES = [400, 100, 40, 12];
/** How much finds each edge of a passage whose own words have changed. */
const EDGE = 20;
/** A run this long seldom turns up in hidden text by chance. */
const LANDMARK = 32;
const BOUNDARY = "\0";

export class Stream {
  /** @param {string[]} keys  One for each paragraph. */
  constructor(keys) {
    let length = BOUNDARY.length;
    this.keys = keys;
    this.starts = keys.map((each) => (length += each.length) - each.length);
    this.text = BOUNDARY + keys.join("") + BOUNDARY;
  }

  /**
   * Returns the paragraphs that a span touches, and how far into the first and the last it lies.
   * @param {Span} span
   */
  cover([from, to]) {
    const holding = (/** @type {number} */ offset) =>
      this.starts.findIndex((start, at) => offset < start + this.keys[at].length);
    const [first, last] = [holding(from), holding(to - 1)];
    return { first, last, from: from - this.starts[first], to: to - this.starts[last] };
  }

  /**
   * Returns where a span of this stream stands in another, with its surroundings; null if it or they have changed.
   * @param {Span} span @param {Stream} other @param {number[]} [reaches]
   * @returns {Span | null}
   */
  follow([from, to], other, reaches = REACHES) {
    if (other.text === this.text) return [from, to];
    for (const reach of reaches) {
      const start = Math.max(0, from - reach);
      const needle = this.text.slice(start, to + reach);
      const [were, are] = [occurrences(this.text, needle), occurrences(other.text, needle)];
      // Of twins, ours can be told only while all of them survive.
      if (are.length === were.length) {
        const moved = are[were.indexOf(start)] - start;
        return [from + moved, to + moved];
      }
    }
    return null;
  }

  /**
   * Returns where a span stands in another telling of the text, which may add hidden text, field codes or deletions.
   * @param {Span} span @param {Stream} fuller
   * @returns {Span | null}
   */
  carry([from, to], fuller) {
    const unbroken = this.follow([from, to], fuller);
    if (unbroken) return unbroken;
    // A landmark can mislead where hidden text repeats the words beside it, so a farther pair gets a turn.
    for (const beyond of [0, 4 * LANDMARK]) {
      const [left, right] = [
        this.#landmark(from - LANDMARK - beyond, -1, fuller),
        this.#landmark(to + beyond, 1, fuller),
      ];
      const [part, whole] = [this.text.slice(left.here, right.here), fuller.text.slice(left.there, right.there)];
      const found = interleaved(part, whole, [from - left.here, to - left.here]);
      if (found) return [left.there + found[0], left.there + found[1]];
    }
    // The two can differ in other ways nearby, as where Word gives a heading in capitals.
    return this.follow([from, to], fuller, [0]);
  }

  /**
   * Returns the nearest place, going one way, at which both streams have the same long run; at worst, their ends.
   * @param {number} start @param {1 | -1} way @param {Stream} other
   */
  #landmark(start, way, other) {
    for (let here = start; here >= 0 && here + LANDMARK <= this.text.length; here += (way * LANDMARK) / 4) {
      const found = this.follow([here, here + LANDMARK], other, [0]);
      const far = way > 0 ? LANDMARK : 0;
      if (found) return { here: here + far, there: found[0] + far };
    }
    return way > 0 ? { here: this.text.length, there: other.text.length } : { here: 0, there: 0 };
  }

  /**
   * Returns the best guess at a span that `follow` has lost: good enough to select, never to comment on.
   * @param {Span} span @param {Stream} other
   * @returns {Span | null}
   */
  guess([from, to], other) {
    const alone = this.follow([from, to], other, [0]);
    const before = this.follow([Math.max(0, from - EDGE), from], other, [0]);
    const after = this.follow([to, Math.min(this.text.length, to + EDGE)], other, [0]);
    if (alone || !before || !after) return alone;
    const length = after[0] - before[1];
    return length > 0 && length < 2 * (to - from + EDGE) ? [before[1], after[0]] : null;
  }
}

/** @param {string} text @param {string} needle */
function occurrences(text, needle) {
  const found = [];
  for (let at = text.indexOf(needle); at >= 0; at = text.indexOf(needle, at + 1)) found.push(at);
  return found;
}
