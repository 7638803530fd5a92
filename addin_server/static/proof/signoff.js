/** Draws the sign-off screen: what blocks a signature, what it would be given in spite of, and its certificate. */

import * as api from "../shared/api.js";
import { fill, h } from "../shared/dom.js";
import { button, line, onCheck, section } from "./parts.js";

/** @import {Context} from "../station/extension.js" */

/** @typedef {{obstacle: string, text: string, subject: string, authority: string, file: string}} Blocker */
/** @typedef {{title: string, lines: {text: string, detail: string, subject: string}[]}} Section */
/** @typedef {{who: string, when: string, engine: string, changes: {reason: string}[], unreachable: string[]}} Standing */
/** @typedef {{standing: Standing, root: string, sample: boolean, this_text: boolean}} Signed */

const MEANING =
  "Signing records that you reviewed this check of this text. It does not say that the brief is right, or that any " +
  "authority is still good law. Changing a word voids it; saving again or removing comments does not.";

/** @param {HTMLElement} container @param {Context} context */
export async function signOffScreen(container, context) {
  /** @type {{signed: Signed | null, blockers: Blocker[], exceptions: Section[]}} */
  const { signed, blockers, exceptions } = await onCheck(context, "GET", "signoff");
  const show = (/** @type {string} */ subject) => subject && button("Show", () => context.select(subject));
  fill(
    container,
    h("h2", {}, `Sign off ${context.results.brief}`),
    signed && standing(signed, context),
    blockers.length > 0 &&
      section(
        "Before it can be signed",
        blockers.map((each) => line(each.text, "", show(each.subject), each.file && button("Accept", () => accept(each, context)))),
      ),
    ...exceptions.map(({ title, lines }) => section(title, lines.map((each) => line(each.text, each.detail, show(each.subject))))),
    h("p", { class: "proof-meaning" }, MEANING),
    signature(container, context, blockers.length > 0, signed !== null),
  );
}

/** @param {Blocker} blocker @param {Context} context */
async function accept({ authority, file }, context) {
  await api.editTable(context.results.check, { authority, file, status: "accepted" });
  await context.recheck();
}

/** @param {HTMLElement} container @param {Context} context @param {boolean} blocked @param {boolean} again */
function signature(container, context, blocked, again) {
  const name = h("input", { type: "text", value: context.reviewer, autocomplete: "name", disabled: blocked });
  async function sign() {
    await onCheck(context, "POST", "signoff", { who: name.value });
    await signOffScreen(container, context);
    container.querySelector("button")?.focus();
    context.say("Signed. The certificate and its evidence are in the matter's checked folder.");
  }
  const press = button(again ? "Sign again" : "Sign", sign, "primary");
  press.disabled = blocked;
  return h("div", { class: "row proof-signature" }, h("label", {}, "Your full name ", name), press);
}

/** @param {Signed} signed @param {Context} context */
function standing({ standing, root, sample, this_text }, context) {
  const reasons = standing.changes.map((change) => change.reason);
  if (!this_text && !reasons.length) reasons.push("The text on show is not the one that was signed.");
  const stem = context.results.brief.replace(/\.\w+$/, "");
  /** @param {string} title @param {string} which @param {string} suffix */
  const download = (title, which, suffix) =>
    button(title, async () =>
      api.save(await api.file(`/api/v1/checks/${context.results.check}/signoff/${which}`), `${stem}.${which}.${suffix}`),
    );
  const said = `by ${standing.who} on ${standing.when.slice(0, 10)}, engine ${standing.engine}.`;
  return h(
    "div",
    { class: `banner proof-standing tone-${reasons.length ? "warning" : "ok"}` },
    h("p", {}, h("strong", {}, reasons.length ? "Needs reverification. It was signed " : "Signed "), said),
    sample && h("p", {}, "This is the sample matter, and counts toward no real one."),
    ...[...reasons, ...standing.unreachable].map((reason) => h("p", {}, reason)),
    h("p", {}, "Root digest: ", h("code", {}, root)),
    h("div", { class: "row" }, download("Certificate", "certificate", "docx"), download("Evidence bundle", "evidence", "zip")),
  );
}
