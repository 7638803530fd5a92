/** Draws the audit screen: one sampled confirmation at a time beside its page, and the brief's open escalations. */

import { differenceView } from "../shared/difference.js";
import { counted, fill, h } from "../shared/dom.js";
import { PageView } from "../shared/pages.js";
import { ask } from "../station/dialogs.js";
import { button, line, onCheck, section, unsettled } from "./parts.js";

/** @import {Item} from "../shared/types.js" */
/** @import {Context} from "../station/extension.js" */
/** @import {Escalation} from "./parts.js" */

/** @typedef {{subject: string, right: boolean | null, who: string, made: string, can_undo: boolean}} Entry */
/** @typedef {{seed: number, confirmations: number, drawn: number, failed: boolean, entries: Entry[], escalations: Escalation[]}} Audit */

/** A press that comes sooner than this after a page appears is the tail of the last one, and not a comparison. */
const GLANCE_MILLISECONDS = 600;
const FAILED = "Too many of the sample were wrong, so the whole matter needs checking again: every confirmation, against its page.";

/** @param {HTMLElement} container @param {Context} context */
export async function auditScreen(container, context) {
  /** @type {Audit} */
  const audit = await onCheck(context, "GET", "audit");
  const items = new Map(context.results.items.map((item) => [item.subject, item]));
  const waiting = audit.entries.filter((entry) => entry.right === null);
  const next = items.get(waiting[0]?.subject);
  const drawn = `An audit tests Quoteproof: you compare a 5% sample with the page, here ${audit.drawn} of ${counted(audit.confirmations, "confirmation")} (seed ${audit.seed}).`;
  const show = (/** @type {string | undefined} */ subject) => subject && button("Show", () => context.select(subject));
  const open = audit.escalations.map((each) => unsettled(each, each.name, () => context.reviewer, () => context.recheck(), show(each.subject)));
  const seen = audit.entries
    .filter((entry) => entry.right !== null)
    .map(({ subject, right, who, made, can_undo }) =>
      line(
        `${right ? "Right" : "Wrong"}: ${items.get(subject)?.title}`,
        `${who} on ${made.slice(0, 10)}`,
        show(subject),
        can_undo && button("Undo", () => undo(subject, context)),
      ),
    );
  fill(
    container,
    h("h2", {}, "Audit"),
    h("p", {}, audit.confirmations ? `${drawn} ${waiting.length ? `${waiting.length} to go.` : "None is left."}` : "Nothing is confirmed, so there is nothing to audit."),
    audit.failed && next && h("p", { class: "banner tone-error" }, FAILED),
    next && comparison(next, container, context),
    section("Open escalations", open),
    section("Compared with the page", seen),
  );
}

/** @param {string} subject @param {Context} context */
async function undo(subject, context) {
  await onCheck(context, "DELETE", `items/${subject}/audit?${new URLSearchParams({ who: context.reviewer })}`);
  await context.reload();
  context.say("The answer is taken back, and that quotation is to be compared again.");
}

/** @param {Item} item @param {HTMLElement} container @param {Context} context */
function comparison(item, container, context) {
  const route = `items/${item.subject}/audit`;
  async function right() {
    await onCheck(context, "PUT", route, { right: true });
    await auditScreen(container, context);
    container.querySelector("h3")?.focus();
  }
  async function wrong() {
    const question = { title: "The confirmation is wrong", label: "What does the page show?", confirm: "Escalate" };
    const answer = { check: undefined };
    const send = async (/** @type {string} */ reason) => Object.assign(answer, await onCheck(context, "PUT", route, { right: false, reason }));
    if ((await ask(question, send)) !== null) await context.recheck(answer.check);
  }
  const answers = [button("Right", right, "primary"), button("Wrong", wrong)];
  const allow = (/** @type {boolean} */ allowed) => answers.forEach((each) => (each.disabled = !allowed));
  const page = new PageView();
  allow(false);
  page.show(context.results.check, item.subject).then(() => setTimeout(allow, GLANCE_MILLISECONDS, true));
  return h(
    "div",
    { class: "proof-comparison" },
    h(
      "div",
      {},
      h("h3", { tabindex: -1 }, item.title),
      differenceView({ ...item, source: [] }),
      h("p", { class: "muted" }, "Read the page itself. Are these its words, and is it the page cited?"),
      h("div", { class: "row" }, ...answers),
    ),
    page.element,
  );
}
