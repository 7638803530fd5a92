/** An open row: the difference, the advice, the source page, and a way to dispute it. */

import { differenceView } from "../shared/difference.js";
import { fill, h } from "../shared/dom.js";
import { PageView } from "../shared/pages.js";
import { openOutside } from "./word/host.js";

/** @import {Existence, Item, Support} from "../shared/types.js" */

/**
 * @param {string} check @param {Item} item
 * @param {Promise<string>} remark  About the item's place in the document.
 * @param {(reason: string) => unknown} dispute
 */
export function detailView(check, item, remark, dispute) {
  const page = new PageView();
  /** @param {number} [passage] */
  const show = (passage) => {
    page.element.hidden = false;
    return page.show(check, item.subject, passage);
  };
  const pictured = item.support?.passages.findIndex((passage) => passage.has_pages) ?? -1;
  page.element.hidden = true;
  page.zoom(); // a whole page cannot be read at this width
  if (item.has_pages) show();
  else if (pictured >= 0) show(pictured);

  const aside = h("p", { class: "remark", role: "status" });
  remark.then((text) => fill(aside, text));
  return h(
    "div",
    { class: "detail" },
    aside,
    ...item.lines.map((line) => h("p", {}, line)),
    item.decision && h("p", { class: "decision" }, item.decision.text),
    item.kind === "quotation" && differenceView(item),
    item.existence && existenceView(item.existence, item.lines),
    item.support && supportView(item.support, item.lines, (passage) => show(passage).then(() => page.element.scrollIntoView({ block: "nearest" }))),
    page.element,
    disputeView(dispute),
  );
}

/** @param {Existence} existence @param {string[]} said  What stands above already. */
function existenceView({ heading, message, link, basis }, said) {
  /** @param {Event} event */
  const click = (event) => (event.preventDefault(), openOutside(link));
  const host = /^https?:\/\/([^/?#]+)/.exec(link)?.[1];
  return h(
    "div",
    {},
    h("h3", {}, `Citation: ${heading}`),
    !said.includes(message) && h("p", {}, message),
    basis && h("p", { class: "muted" }, basis),
    host && h("p", {}, h("a", { href: link, click }, `Open at ${host}`)),
  );
}

/** @param {Support} support @param {string[]} said @param {(passage: number) => unknown} show */
function supportView({ heading, proposition, advice, passages, remarks }, said, show) {
  const shown = passages.map(({ text, where, has_pages }, at) => {
    const place = has_pages ? h("button", { type: "button", class: "link", click: () => show(at) }, `Show ${where || "the page"}`) : where;
    return h("li", {}, h("q", {}, text), " ", place);
  });
  return h(
    "div",
    {},
    h("h3", {}, `Advice: ${heading}`),
    proposition && h("p", { class: "muted" }, `Cited for: ${proposition}`),
    advice && !said.includes(advice) && h("p", {}, advice),
    ...remarks.map((remark) => h("p", { class: "muted" }, remark)),
    shown.length > 0 && h("ol", { class: "passages", "aria-label": "The source's closest passages" }, ...shown),
  );
}

/** @param {(reason: string) => unknown} dispute */
function disputeView(dispute) {
  const reason = h("textarea", { id: "reason", rows: 2, maxlength: 2000 });
  /** @param {Event} event */
  const submit = (event) => (event.preventDefault(), dispute(reason.value.trim()));
  return h(
    "details",
    { class: "dispute" },
    h("summary", {}, "Dispute this result"),
    h(
      "form",
      { submit },
      h("label", { for: "reason" }, "What looks wrong? (optional)"),
      reason,
      h("p", { class: "muted" }, "It is checked again at once against the same source, and the dispute is logged on this computer."),
      h("button", {}, "Dispute"),
    ),
  );
}
