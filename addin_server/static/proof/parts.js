/** What the sign-off, audit and quality screens share. */

import * as api from "../shared/api.js";
import { h } from "../shared/dom.js";
import { ask, attempt } from "../station/dialogs.js";

/** @import {Context} from "../station/extension.js" */
/** @import {Child} from "../shared/dom.js" */

/**
 * @typedef {object} Escalation
 * @property {number} id
 * @property {string} brief
 * @property {string} title
 * @property {string} reason
 * @property {string} who
 * @property {string} made
 * @property {string} ruling
 * @property {string} settled_by
 * @property {{origin: string, mistake: string}} facts
 */

/**
 * A route of the check on show. What is sent goes in the reviewer's name, unless it has its own.
 * @param {Context} context @param {string} method @param {string} path @param {object} [body]
 */
export const onCheck = (context, method, path, body) =>
  api.request(method, `/api/v1/checks/${context.results.check}/${path}`, body && { who: context.reviewer, ...body });

/**
 * A button that cannot be pressed twice at once, and says why when its work fails.
 * @param {string} title @param {() => unknown} work @param {string} [look]
 */
export function button(title, work, look) {
  const element = h("button", { type: "button", class: look, click }, title);
  async function click() {
    element.disabled = true;
    await attempt(work);
    element.disabled = false;
  }
  return element;
}

/** @param {string} text @param {string} detail @param {Child[]} buttons */
export const line = (text, detail, ...buttons) =>
  h("li", {}, h("div", {}, text, detail && h("div", { class: "muted" }, detail)), ...buttons);

/** @param {string} title @param {Child[]} lines */
export const section = (title, lines) =>
  h("section", {}, h("h3", {}, title), lines.length ? h("ul", { class: "proof-lines" }, ...lines) : h("p", { class: "muted" }, "None."));

/** @param {Escalation} escalation */
export function history({ facts, who, made, reason, ruling, settled_by }) {
  const raised = `${facts.origin[0].toUpperCase()}${facts.origin.slice(1)} by ${who} on ${made.slice(0, 10)}. ${reason}`;
  return ruling && ruling !== reason ? `${raised} Confirmed by ${settled_by}: ${ruling}` : raised;
}

/**
 * An open escalation, with the two ways to settle it.
 * @param {Escalation} escalation @param {string} who @param {() => unknown} settled
 */
export function unsettled(escalation, who, settled) {
  /** @param {string} title @param {boolean} error */
  const ruling = (title, error) =>
    button(title, async () => {
      const reason = await ask({ title, label: "What did you find when you looked?", confirm: "Settle" });
      if (reason === null) return;
      await api.request("PUT", `/api/v1/escalations/${escalation.id}`, { error, reason, who });
      await settled();
    });
  return line(escalation.title, history(escalation), ruling("Quoteproof was wrong", true), ruling("The result stands", false));
}
