/**
 * Turns a span of the open document's text into a Word range. Word cannot build one from offsets, and its search is
 * capped and stops at anything invisible. So each end is searched for by a short snippet, and the two are joined.
 */

import { askEach, can } from "./host.js";
import { keyOf } from "./story.js";
import { Stream } from "./stream.js";
import { key, snippets } from "./text.js";

/** @import {Line, Live} from "./story.js" */
/** @import {Span} from "./stream.js" */

/**
 * @typedef {object} Anchor
 * @property {Line[]} lines  The paragraphs that hold the words.
 * @property {Word.Range | undefined} range  The words themselves, if both their ends were found.
 * @property {string} words  The key that `range` must have.
 */

/**
 * @typedef {object} Edge
 * @property {Line} line
 * @property {{snippet: string, reaches: number}[]} tries  `reaches` is the offset in the line's key where it ends.
 * @property {Word.Range} [hit]
 */

/**
 * @param {Word.RequestContext} context @param {Live} live @param {Span[]} spans
 * @returns {Promise<Anchor[]>}
 */
export async function anchors(context, live, spans) {
  const plans = spans.map((span) => plan(live, span));
  let open = plans.flatMap(({ edges }) => edges);
  while ((open = open.filter((edge) => !edge.hit && edge.tries.length)).length) await search(context, open);
  const ranges = await askEach(
    context,
    plans,
    ({ edges: [first, last] }) => last?.hit && first.hit?.expandTo(last.hit),
  );
  return plans.map(({ lines, words }, at) => ({ lines, words, range: ranges[at] }));
}

/**
 * Returns the whole of an anchor's paragraphs.
 * @param {Anchor} anchor
 */
export function paragraphs({ lines }) {
  const [first, last] = [lines[0], lines[lines.length - 1]].map((line) => line.paragraph.getRange("Content"));
  return lines.length > 1 ? first.expandTo(last) : first;
}

/**
 * @param {Live} live @param {Span} span
 * @returns {{lines: Line[], words: string, edges: Edge[]}}
 */
function plan(live, span) {
  const { first, last, from } = live.stream.cover(span);
  const lines = live.lines.slice(first, last + 1);
  // Ranges report hidden text that the reader does not see, so the span is carried over into their version.
  const seen = new Stream(live.stream.keys.slice(first, last + 1));
  const reported = new Stream(lines.map((line) => key(line.reviewed)));
  const start = seen.starts[0] + from;
  const carried = seen.carry([start, start + span[1] - span[0]], reported);
  if (!carried || !can.joinRanges()) return { lines, words: "", edges: [] };
  const at = reported.cover(carried);
  const [head, tail] = [lines[at.first], lines[at.last]];
  const opening = snippets(head.reviewed, at.from, head === tail ? at.to : reported.keys[at.first].length).first;
  const closing = snippets(tail.reviewed, head === tail ? at.from : 0, at.to).last;
  const edges = [
    { line: head, tries: opening.map((snippet) => ({ snippet, reaches: at.from + key(snippet).length })) },
    { line: tail, tries: closing.map((snippet) => ({ snippet, reaches: at.to })) },
  ];
  return { lines, words: reported.text.slice(...carried), edges };
}

/**
 * Tries each edge's next snippet. Hits cannot be counted off, since Word may or may not find those in deleted text and
 * field codes. The right one is the first that has the right text between the paragraph's start and its own end.
 * @param {Word.RequestContext} context @param {Edge[]} edges
 */
async function search(context, edges) {
  const tries = edges.map((edge) => ({ edge, ...edge.tries.splice(0, 1)[0] }));
  const found = await askEach(context, tries, ({ edge, snippet }) =>
    edge.line.paragraph.search(snippet, { matchCase: true }).load("items/text"),
  );
  const hits = tries.flatMap(({ edge, reaches }, at) => {
    const wanted = key(edge.line.reviewed).slice(0, reaches);
    return (found[at]?.items ?? []).map((hit) => ({ edge, wanted, hit }));
  });
  const texts = await askEach(context, hits, ({ edge, hit }) =>
    keyOf(edge.line.paragraph.getRange("Start").expandTo(hit)),
  );
  hits.forEach(({ edge, wanted, hit }, at) => {
    if (texts[at]?.() === wanted) edge.hit ??= hit;
  });
}
