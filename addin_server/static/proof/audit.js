/** The audit screen: one sampled confirmation at a time beside its page, and the brief's open escalations. */

import { differenceView } from "../shared/difference.js";
import { counted, fill, h } from "../shared/dom.js";
import { PageView } from "../shared/pages.js";
import { button, line, onCheck, section, unsettled } from "./parts.js";

/** @import {Item} from "../shared/types.js" */
/** @import {Context} from "../station/extension.js" */
/** @import {Escalation} from "./parts.js" */

/** @typedef {{subject: string, right: boolean | null, who: string, made: string}} Entry */
/** @typedef {{seed: number, confirmations: number, drawn: number, failed: boolean, entries: Entry[], escalations: Escalation[]}} Audit */

const FAILED = "Too many of the sample were wrong, so the whole matter needs checking again: every confirmation, against its page.";

/** @param {HTMLElement} container @param {Context} context */
export async function auditScreen(container, context) {
  /** @type {Audit} */
  const audit = await onCheck(context, "GET", "audit");
  const items = new Map(context.results.items.map((item) => [item.subject, item]));
  const waiting = audit.entries.filter((entry) => entry.right === null);
  const next = items.get(waiting[0]?.subject);
  const drawn = `A 5% sample: ${audit.drawn} of ${counted(audit.confirmations, "confirmation")}, seed ${audit.seed}.`;
  const seen = audit.entries
    .filter((entry) => entry.right !== null)
    .map(({ subject, right, who, made }) =>
      line(
        `${right ? "Right" : "Wrong"}: ${items.get(subject)?.title}`,
        `${who} on ${made.slice(0, 10)}`,
        button("Show", () => context.select(subject)),
      ),
    );
  fill(
    container,
    h("h2", {}, "Audit"),
    h("p", {}, audit.confirmations ? `${drawn} ${waiting.length ? `${waiting.length} to go.` : "None is left."}` : "Nothing is confirmed, so there is nothing to audit."),
    audit.failed && next && h("p", { class: "banner tone-error" }, FAILED),
    next && comparison(next, container, context),
    section("Open escalations", audit.escalations.map((each) => unsettled(each, context.reviewer, () => context.recheck()))),
    section("Compared with the page", seen),
  );
}

/** @param {Item} item @param {HTMLElement} container @param {Context} context */
function comparison(item, container, context) {
  /** @param {boolean} right */
  async function record(right) {
    const question = { title: "The confirmation is wrong", label: "What does the page show?", confirm: "Escalate" };
    const reason = right ? "" : await context.ask(question);
    if (reason === null) return;
    const { check } = await onCheck(context, "PUT", `items/${item.subject}/audit`, { right, reason });
    if (check) return context.recheck(check);
    await auditScreen(container, context);
    container.querySelector("button")?.focus();
  }
  const page = new PageView();
  page.show(context.results.check, item.subject);
  return h(
    "div",
    { class: "proof-comparison" },
    h(
      "div",
      {},
      h("h3", {}, item.title),
      differenceView({ ...item, source: [] }),
      h("p", { class: "muted" }, "Read the page itself. Are these its words, and is it the page cited?"),
      h("div", { class: "row" }, button("Right", () => record(true), "primary"), button("Wrong", () => record(false))),
    ),
    page.element,
  );
}
