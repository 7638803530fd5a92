/** Lines a text up with a fuller telling of it, which has other characters in between. */

const NEVER = 0xffff;
/** The table's cells. Past this the two are hardly the same text. */
const MOST_WORK = 2e7;

/**
 * Returns where a span of `part` lies in `whole`, by the tightest reading of those that need the fewest insertions.
 * @param {string} part @param {string} whole @param {[number, number]} span
 * @returns {[number, number] | null}  Null unless every character of `part` is in `whole`, in order.
 */
export function interleaved(part, whole, [from, to]) {
  const backwards = (/** @type {string} */ text) => text.split("").reverse().join("");
  const [last, first] = [
    earliest(part, whole, to - 1),
    earliest(backwards(part), backwards(whole), part.length - 1 - from),
  ];
  if (last === null || first === null || whole.length - 1 - first > last) return null;
  return [whole.length - 1 - first, last + 1];
}

/** @param {string} part @param {string} whole @param {number} offset  Of a character of `part`. */
function earliest(part, whole, offset) {
  const extra = whole.length - part.length;
  if (extra < 0 || extra * part.length > MOST_WORK) return null;
  // rows[at + 1][shift] is the fewest insertions that put part[at] on whole[at + shift].
  const rows = [new Uint16Array(extra + 1).fill(NEVER).fill(0, 0, 1)];
  for (let at = 0; at < part.length; at++) {
    const [above, row] = [rows[at], new Uint16Array(extra + 1).fill(NEVER)];
    for (let shift = 0, jump = NEVER; shift <= extra; shift++) {
      if (part[at] === whole[at + shift]) row[shift] = Math.min(above[shift], jump);
      jump = Math.min(jump, above[shift] + 1);
    }
    rows.push(row);
  }
  let shift = extra;
  for (let at = part.length; at > offset; at--) {
    const costs = Array.from(rows[at].subarray(0, shift + 1), (cost, each) => cost + Number(each < shift));
    const least = costs.reduce((one, other) => Math.min(one, other));
    if (least >= NEVER) return null;
    shift = costs.indexOf(least);
  }
  return offset + shift;
}
