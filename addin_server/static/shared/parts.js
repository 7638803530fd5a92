/** The parts of a result that the station and the pane show alike. Styled by shared.css. */

import * as api from "./api.js";
import { fill, h } from "./dom.js";

/** @import {Item} from "./types.js" */

const COPIED_MILLISECONDS = 2500;

/**
 * Makes a button that copies text, and says on its face whether it did.
 * @param {string} title @param {string} text
 */
export function copyButton(title, text) {
  const button = h("button", { type: "button", class: "qp-copy", "aria-live": "polite", click }, title);
  async function click() {
    button.textContent = (await copy(text)) ? "Copied" : "Could not copy";
    setTimeout(() => (button.textContent = title), COPIED_MILLISECONDS);
  }
  return button;
}

/** Word's frame is often denied the clipboard, where copying a selection still works. @param {string} text */
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    const [focused, field] = [document.activeElement, h("textarea", { class: "qp-unseen" }, text)];
    document.body.append(field);
    field.select();
    const copied = document.execCommand("copy");
    field.remove();
    if (focused instanceof HTMLElement) focused.focus();
    return copied;
  }
}

/** Shows the corrected quotation and citation, each with a button that copies it. @param {Item} item */
export function correctionView({ correction }) {
  const rows = /** @type {const} */ (["quotation", "citation"]).map((which) => {
    const text = correction?.[which];
    const words = () => h("div", {}, h("b", {}, `Corrected ${which}`), h("p", {}, text));
    return text && h("div", { class: "qp-correction" }, words(), copyButton(`Copy ${which}`, text));
  });
  return rows.some(Boolean) && h("div", {}, ...rows);
}

/** Shows how a quotation was judged, which is fetched when it is first opened. @param {string} check @param {Item} item */
export function whyView(check, item) {
  const body = h("dl", {});
  async function toggle() {
    if (body.querySelector("dt")) return;
    try {
      const sections = await api.why(check, item.subject);
      fill(body, ...sections.flatMap(({ title, lines }) => [h("dt", {}, title), ...lines.map((line) => h("dd", {}, line))]));
    } catch (error) {
      fill(body, h("dd", { role: "alert" }, /** @type {Error} */ (error).message));
    }
  }
  return item.kind === "quotation" && h("details", { class: "qp-why", toggle }, h("summary", {}, "Why"), body);
}
