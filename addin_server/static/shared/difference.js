/** The brief's words above the source's, with what differs marked. Styled by shared.css. */

import { h } from "./dom.js";

/** @import {Item, Piece} from "./types.js" */

const SPOKEN = { changed: "differs", omitted: "left out of the brief" };

/**
 * Marks are never colour alone: each has its own line style, and a name for screen readers.
 * @param {Piece[]} pieces
 */
export function marked(pieces) {
  return pieces.map(({ text, kind }) => {
    if (kind === "same") return text;
    if (kind === "context") return h("span", { class: "qp-context" }, text);
    if (kind === "quoted") return h("mark", { class: "qp-quoted" }, text);
    return h("mark", { class: `qp-${kind}`, title: SPOKEN[kind], "data-spoken": SPOKEN[kind] }, text);
  });
}

/**
 * @param {Item} item
 * @param {{sentence?: boolean}} [options]  `sentence` shows the words around the quotation too.
 */
export function differenceView(item, { sentence = true } = {}) {
  const around = (/** @type {string} */ text) => sentence && text && h("span", { class: "qp-context" }, text);
  const rows = [
    h("dt", {}, item.where ? `Brief, ${item.where}` : "Brief"),
    h(
      "dd",
      { class: "qp-brief" },
      around(item.before),
      h("span", { class: "qp-words" }, ...marked(item.brief)),
      around(item.after),
    ),
  ];
  if (item.source.length) rows.push(h("dt", {}, "Source"), h("dd", { class: "qp-source" }, ...marked(item.source)));
  return h("dl", { class: "qp-difference" }, ...rows);
}
