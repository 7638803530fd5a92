/** Shows an open row: the difference, the advice, the source page, and a way to dispute it. */

import { differenceView } from "../shared/difference.js";
import { fill, h } from "../shared/dom.js";
import { PageView } from "../shared/pages.js";
import { correctionView, whyView } from "../shared/parts.js";
import { passagesView, showItem } from "../shared/passages.js";
import { openOutside } from "./word/host.js";

/** @import {Existence, Item, Results, Support} from "../shared/types.js" */

/** Fractions of a page's width, on each side. */
const [MOST_TRIMMED, MARGIN_KEPT] = [0.25, 0.025];

/** @typedef {{reason: string, logged: (message: string) => void, failed: (message: string) => void}} Disputing */
/** @typedef {(form: Disputing) => unknown} Dispute */

/** @type {Map<string, string>} A reason is kept by its result's words, and so outlasts a new check. */
const unsent = new Map();

/**
 * Returns the body of an open row.
 * @param {Results} results @param {Item} item
 * @param {Promise<string>} remark  About the item's place in the document.
 * @param {Dispute} dispute
 */
export function detailView({ check, disputed }, item, remark, dispute) {
  const page = new NarrowPageView();
  page.element.hidden = !item.has_pages;
  if (item.has_pages) showItem(check, item, page);
  const passages = passagesView(check, item, page);
  passages.addEventListener("click", () => page.element.scrollIntoView({ block: "nearest" }));

  // A finding that repeats the look-up's answer is shown once, with its link.
  const lines = item.lines.filter((line) => !item.existence?.message || !line.includes(item.existence.message));
  const aside = h("p", { class: "remark", role: "status" });
  remark.then((text) => fill(aside, text));
  return h(
    "div",
    { class: "detail" },
    aside,
    ...lines.map((line) => h("p", {}, line)),
    item.decision && h("p", { class: "decision" }, item.decision.text),
    ...disputed
      .filter(({ subject }) => subject === item.subject)
      .map(({ text }) => h("p", { class: "decision" }, `Waiting for a ruling in the station, under Audit. ${text}`)),
    item.was && h("p", { class: "muted" }, `In the last draft: ${item.was}`),
    ...item.lapsed.map((lapse) => h("p", { class: "decision" }, lapse)),
    item.kind !== "notice" && differenceView(item),
    correctionView(item),
    item.existence && existenceView(item.existence),
    item.support && supportView(item.support, item.lines),
    page.element,
    passages,
    whyView(check, item),
    disputeView(item, dispute),
  );
}

/** This shows a page without its margins, since a whole one cannot be read at the pane's width. */
class NarrowPageView extends PageView {
  /** @override @param {Parameters<PageView["showFrom"]>} given */
  async showFrom(...given) {
    await super.showFrom(...given);
    trimMargins(this.element);
  }
}

/**
 * Cuts off a page's sides as far as the highlighted words allow.
 * @param {HTMLElement} view
 */
function trimMargins(view) {
  const scroller = view.querySelector(".qp-scroller");
  if (!scroller) return;
  for (const frame of /** @type {NodeListOf<HTMLElement>} */ (view.querySelectorAll(".qp-frame"))) {
    const gaps = [...frame.querySelectorAll("span")].flatMap(({ style }) => {
      const [left, width] = [parseFloat(style.left) / 100, parseFloat(style.width) / 100];
      return [left, 1 - left - width];
    });
    if (gaps.length)
      frame.style.setProperty("--trim", String(Math.max(0, Math.min(MOST_TRIMMED, ...gaps) - MARGIN_KEPT)));
  }
  const box = view.querySelector(".qp-box-changed") ?? view.querySelector(".qp-box");
  if (box)
    scroller.scrollTop +=
      box.getBoundingClientRect().top - scroller.getBoundingClientRect().top - scroller.clientHeight / 3;
}

/** @param {Existence} existence */
function existenceView({ heading, message, link, basis }) {
  /** @param {Event} event */
  const click = (event) => (event.preventDefault(), openOutside(link));
  const host = /^https?:\/\/([^/?#]+)/.exec(link)?.[1];
  return h(
    "div",
    {},
    h("h3", {}, `Citation: ${heading}`),
    h("p", {}, message),
    basis && h("p", { class: "muted" }, `Asked: ${basis}`),
    host && h("p", {}, h("a", { href: link, click }, `Open at ${host}`)),
  );
}

/** @param {Support} support @param {string[]} said */
function supportView({ heading, proposition, advice, remarks }, said) {
  return h(
    "div",
    {},
    h("h3", {}, `Advice: ${heading}`),
    proposition && h("p", { class: "muted" }, `Cited for: ${proposition}`),
    advice && !said.includes(advice) && h("p", {}, advice),
    ...remarks.map((remark) => h("p", { class: "muted" }, remark)),
  );
}

/** @param {Item} item @param {Dispute} dispute */
function disputeView({ kind, title, text }, dispute) {
  const key = JSON.stringify([kind, title, text]);
  const input = () => unsent.set(key, reason.value);
  const reason = h("textarea", { id: "reason", rows: 2, maxlength: 2000, input }, unsent.get(key));
  const answer = h("p", { class: "remark", role: "status" });
  const say = (/** @type {string} */ message) => fill(answer, message).scrollIntoView({ block: "nearest" });
  /** @param {Event} event */
  const submit = (event) => {
    event.preventDefault();
    dispute({
      reason: reason.value.trim(),
      logged: (message) => (unsent.delete(key), say(message)),
      failed: (message) => say(`${message} What you typed is kept here.`),
    });
  };
  return h(
    "details",
    { class: "dispute", open: Boolean(unsent.get(key)) },
    h("summary", {}, "Dispute this result"),
    h(
      "form",
      { submit },
      h("label", { for: "reason" }, "What looks wrong? (optional)"),
      reason,
      h(
        "p",
        { class: "muted" },
        "It is checked again at once against the same source, and the dispute is logged on this computer.",
      ),
      h("button", {}, "Dispute"),
      answer,
    ),
  );
}
