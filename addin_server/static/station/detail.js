/** Draws one result in full: the words, what is wrong, and what is known of its citation. */

import { differenceView } from "../shared/difference.js";
import { h } from "../shared/dom.js";
import { correctionView, whyView } from "../shared/parts.js";
import { passagesView } from "../shared/passages.js";

/** @import {PageView} from "../shared/pages.js" */
/** @import {Existence, Item, Support, Tone} from "../shared/types.js" */

/** @param {{heading: string, tone: Tone}} headed */
export const tag = ({ heading, tone }) => h("span", { class: `tag tone-${tone}` }, heading);

/**
 * @param {string} check @param {Item} item @param {PageView} page  It is turned to a passage that is chosen.
 * @param {string[]} asked  The questions about it that nobody has ruled on.
 */
export function detailView(check, item, page, asked) {
  return [
    tag(item),
    item.is_new && h("span", { class: "flag" }, "New in this draft"),
    item.read_first && h("span", { class: "flag" }, "Read first"),
    h("h2", {}, item.title || "In the brief"),
    h("p", { class: "muted place" }, item.whereabouts),
    differenceView(item),
    item.lines.length > 0 &&
      h("div", { class: `advice tone-${item.tone}` }, ...item.lines.map((line) => h("p", {}, line))),
    correctionView(item),
    item.was && h("p", { class: "advice aside tone-ok" }, `Mended. In the last draft this was ${item.was}.`),
    ...item.lapsed.map((words) => h("p", { class: "advice aside tone-warning" }, words)),
    ...asked.map((words) => h("p", { class: "advice aside tone-warning" }, h("b", {}, "Waiting for a ruling, under Audit. "), words)),
    item.existence && existenceView(item.existence, item.lines),
    item.support ? supportView(item.support, passagesView(check, item, page)) : passagesView(check, item, page),
    item.location && h("p", { class: "muted" }, item.location),
    whyView(check, item),
  ];
}

/** @param {Existence} existence @param {string[]} said */
function existenceView(existence, said) {
  const { link, basis, message } = existence;
  return h(
    "section",
    {},
    h("h3", {}, "Whether it exists ", tag(existence)),
    !said.includes(message) && h("p", {}, message),
    h(
      "p",
      { class: "muted" },
      link ? h("a", { href: link, target: "_blank", rel: "noreferrer" }, basis || "The record") : basis,
    ),
  );
}

/** @param {Support} support @param {import("../shared/dom.js").Child} passages */
function supportView(support, passages) {
  return h(
    "section",
    {},
    h("h3", {}, "Whether it supports the point ", tag(support)),
    support.proposition && h("p", { class: "words" }, h("span", { class: "label" }, "Cited for"), support.proposition),
    support.advice && h("p", {}, support.advice),
    passages,
    ...support.remarks.map((remark) => h("p", { class: "muted" }, remark)),
  );
}
