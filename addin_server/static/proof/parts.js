/** Holds what the sign-off, audit and quality screens share. */

import * as api from "../shared/api.js";
import { h } from "../shared/dom.js";
import { ask, attempt } from "../station/dialogs.js";

/** @import {Context} from "../station/extension.js" */
/** @import {Child} from "../shared/dom.js" */

/**
 * @typedef {object} Escalation
 * @property {number} id
 * @property {string} [subject]  Its result in the check on show, if that has it.
 * @property {string} brief
 * @property {string} matter
 * @property {string} name
 * @property {string} reason
 * @property {string} who
 * @property {string} made
 * @property {string} ruling
 * @property {string} settled_by
 * @property {{origin: string, mistake: string, heading: string}} facts
 * @property {boolean} withdraws  Ruling it our error takes a confirmation back.
 * @property {boolean} alarmed  That confirmation came with a warning.
 * @property {Escalation[]} also  Later findings of the same mistake.
 */

/**
 * Calls a route of the check on show. What is sent goes in the reviewer's name, unless it has its own.
 * @param {Context} context @param {string} method @param {string} path @param {object} [body]
 */
export const onCheck = (context, method, path, body) =>
  api.request(method, `/api/v1/checks/${context.results.check}/${path}`, body && { who: context.reviewer, ...body });

/**
 * Makes a button that says why when its work fails. The second click of a double click does nothing, even on a
 * button that has just taken the first one's place, and neither does a key that is held down.
 * @param {string} title @param {() => unknown} work @param {string} [look]
 */
export function button(title, work, look) {
  const element = h("button", { type: "button", class: look, click, keydown }, title);
  /** @param {KeyboardEvent} event */
  function keydown(event) {
    if (event.repeat && event.key === "Enter") event.preventDefault();
  }
  /** @param {MouseEvent} event */
  async function click(event) {
    if (event.detail > 1) return;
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

/**
 * Returns who raised an escalation and who ruled on it, each with their own words.
 * @param {Escalation} escalation
 * @returns {string}
 */
export function history({ facts, who, made, reason, ruling, settled_by, also }) {
  const raised = `${facts.origin[0].toUpperCase()}${facts.origin.slice(1)} by ${who} on ${made.slice(0, 10)}. ${reason}`;
  const ruled = ruling && (ruling !== reason || settled_by !== who) ? `Ruled our error by ${settled_by}: ${ruling}` : "";
  return [raised, ruled, ...also.map(history)].filter(Boolean).join(" ");
}

/**
 * Returns what Quoteproof had said, in a form that nobody takes for the result's present heading.
 * @param {Escalation} escalation
 */
export const reported = ({ facts }) => (facts.heading ? `It had been reported as ${facts.heading.toLowerCase()}. ` : "");

/**
 * Makes a button that asks for a finding and records it in the name that is on the screen when it is pressed.
 * @param {string} title @param {() => string} reviewer @param {(said: {reason: string, who: string}) => Promise<unknown>} send
 * @param {() => unknown} done
 */
export const ruling = (title, reviewer, send, done) =>
  button(title, async () => {
    const who = reviewer();
    if (!who) throw new Error("Give your name first, so that the ruling is recorded under it.");
    const question = { title, label: `What did you find when you looked? It is recorded in the name of ${who}.`, confirm: "Settle" };
    if ((await ask(question, (reason) => send({ reason, who }))) !== null) await done();
  });

/**
 * Shows an open escalation, with the ways to settle it.
 * @param {Escalation} escalation @param {string} title @param {() => string} reviewer @param {() => unknown} settled
 * @param {Child} [show]  A button that opens its result beside the page.
 */
export function unsettled(escalation, title, reviewer, settled, show) {
  /** @param {string} answer @param {object} found */
  const choice = (answer, found) =>
    ruling(answer, reviewer, (said) => api.request("PUT", `/api/v1/escalations/${escalation.id}`, { ...found, ...said }), settled);
  const ourErrors = escalation.alarmed
    ? [choice("The words do not match", { error: true }), choice("The warning is wrong", { error: true, false_alarm: true })]
    : [choice("Quoteproof was wrong", { error: true })];
  const stands = escalation.facts.origin === "audit" ? "The confirmation was right" : "The result stands";
  return line(title, reported(escalation) + history(escalation), show, ...ourErrors, choice(stands, { error: false }));
}
