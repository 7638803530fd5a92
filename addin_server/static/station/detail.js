/** One result in full: the words, what is wrong, and what is known of its citation. */

import { differenceView } from "../shared/difference.js";
import { h } from "../shared/dom.js";

/** @import {Existence, Item, Support, Tone} from "../shared/types.js" */

/** @param {{heading: string, tone: Tone}} headed */
export const tag = ({ heading, tone }) => h("span", { class: `tag tone-${tone}` }, heading);

/** @param {Item} item @param {(passage: number) => unknown} showPassage */
export function detailView(item, showPassage) {
  return [
    tag(item),
    h("h2", {}, item.title || "In the brief"),
    differenceView(item),
    item.lines.length > 0 &&
      h("div", { class: `advice tone-${item.tone}` }, ...item.lines.map((line) => h("p", {}, line))),
    item.location && h("p", { class: "muted" }, item.location),
    item.existence && existenceView(item.existence, item.lines),
    item.support && supportView(item.support, showPassage),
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

/** @param {Support} support @param {(passage: number) => unknown} showPassage */
function supportView(support, showPassage) {
  const passages = support.passages.map(({ text, where, has_pages }, at) =>
    h(
      "button",
      { type: "button", class: "passage", "aria-pressed": "false", disabled: !has_pages, click: () => showPassage(at) },
      h("span", { class: "label" }, where || `Passage ${at + 1}`),
      h("span", { class: "words" }, text),
    ),
  );
  return h(
    "section",
    {},
    h("h3", {}, "Whether it supports the point ", tag(support)),
    support.proposition && h("p", { class: "words" }, h("span", { class: "label" }, "Cited for"), support.proposition),
    support.advice && h("p", {}, support.advice),
    ...passages,
    ...support.remarks.map((remark) => h("p", { class: "muted" }, remark)),
  );
}
