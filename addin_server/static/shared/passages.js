/** Lists the passages of a source that bear on an item, each of which turns a page view to itself. Styled by shared.css. */

import * as api from "./api.js";
import { fill, h } from "./dom.js";

/** @import {PageView} from "./pages.js" */
/** @import {Item, Passage} from "./types.js" */
/** @typedef {{passage?: number, best?: number, cited?: boolean, nearest?: boolean}} Which */

/** @param {string} check @param {Item} item @param {PageView} page @param {Which} which */
const turn = (check, item, page, which) => page.showFrom((sheet) => api.pages(check, item.subject, { ...which, sheet }));

/**
 * Opens an item on its page: a quotation at its words, and a citation at its pin, with the best passages marked.
 * @param {string} check @param {Item} item @param {PageView} page
 */
export function showItem(check, item, page) {
  if (item.support?.passages.length) return turn(check, item, page, { passage: 0 });
  return turn(check, item, page, item.kind === "citation" ? { cited: true } : {});
}

/**
 * Lists the support adviser's passages, or else a citation's three best, or the passage nearest to a lost quotation.
 * @param {string} check @param {Item} item @param {PageView} page  `showItem` has opened it, or will.
 */
export function passagesView(check, item, page) {
  const element = h("div", {});
  /** @param {string} title @param {string} text @param {Which} which @param {boolean} [shown] */
  function button(title, text, which, shown = false) {
    const words = text && h("span", { class: "qp-passage-words" }, text);
    const attributes = { type: "button", class: "qp-passage", "aria-pressed": String(shown), disabled: !item.has_pages };
    const made = h("button", { ...attributes, click }, h("b", {}, title), words);
    function click() {
      for (const each of element.querySelectorAll(".qp-passage")) each.setAttribute("aria-pressed", String(each === made));
      turn(check, item, page, which);
    }
    return made;
  }
  const named = (/** @type {Passage} */ { where }, /** @type {number} */ at) => where || `Passage ${at + 1}`;

  async function best() {
    try {
      const { passages, advice } = await api.bestPassages(check, item.subject);
      if (!passages.length) return;
      fill(
        element,
        advice && !item.lines.includes(advice) && h("p", {}, h("b", {}, "Check the pin. "), advice),
        h("p", { class: "qp-notice" }, "These passages share the most words with the brief's sentence. Whether they support it is for you to judge."),
        button("The cited page", "", { cited: true }, true),
        ...passages.map((each, at) => button(named(each, at), each.text, { best: at })),
      );
    } catch (error) {
      fill(element, h("p", { class: "qp-notice", role: "alert" }, /** @type {Error} */ (error).message));
    }
  }

  if (item.support?.passages.length)
    fill(element, ...item.support.passages.map((each, at) => button(named(each, at), each.text, { passage: at }, !at)));
  else if (item.nearest?.has_pages) {
    const where = item.nearest.where && `, ${item.nearest.where}`;
    fill(element, button("The cited page", "", {}, true), button(`The nearest passage${where}`, "", { nearest: true }));
  } else if (item.kind === "citation" && item.has_pages) best();
  return element;
}
