/** Draws the sign-off screen: what blocks a signature, what it would be given in spite of, and its certificate. */

import * as api from "../shared/api.js";
import { fill, h } from "../shared/dom.js";
import { showFile } from "../station/dialogs.js";
import { button, line, onCheck } from "./parts.js";

/** @import {Context} from "../station/extension.js" */

/** @typedef {{obstacle: string, text: string, subject: string, authority: string, file: string}} Blocker */
/** @typedef {{title: string, countable: boolean, lines: {text: string, detail: string, subject: string}[]}} Section */
/** @typedef {{who: string, when: string, engine: string, changes: {reason: string}[], unreachable: string[]}} Standing */
/** @typedef {{standing: Standing, root: string, sample: boolean, this_text: boolean}} Signed */

const MEANING =
  "Signing records that you reviewed this check of this text. It does not say that the brief is right, or that any " +
  "authority is still good law. Changing a word voids it; saving again or removing comments does not.";
const OBSTACLES = {
  undecided: "Problems to decide",
  unaccepted: "Sources to accept",
  not_real: "Sources or look-ups to replace",
  audit: "Audits to finish",
};
/** A longer list starts folded, so that the signature is not pages away. */
const UNFOLDED_UP_TO = 10;
/** The lists that a person has opened or closed stay so when the screen is drawn again. @type {Map<string, boolean>} */
const unfolded = new Map();

/** @param {HTMLElement} container @param {Context} context */
export async function signOffScreen(container, context) {
  /** @type {{signed: Signed | null, blockers: Blocker[], exceptions: Section[]}} */
  const { signed, blockers, exceptions } = await onCheck(context, "GET", "signoff");
  const show = (/** @type {string} */ subject) => subject && button("Show", () => context.select(subject));
  const distinct = blockers.filter((each) => !blockers.some((other) => isShortFor(each, other)));
  /** @param {Blocker} each */
  const blocker = (each) =>
    line(
      each.text.replace(/^Undecided\. /, ""),
      "",
      show(each.subject),
      each.file && button("View", () => view(each, context)),
      each.file && button("Accept", () => accept([each, ...blockers.filter((other) => isShortFor(other, each))], context)),
    );
  /** @param {string} title @param {HTMLElement[]} lines @param {boolean} [countable] */
  function listed(title, lines, countable = true) {
    const named = `${context.matter.id} ${title}`;
    const summary = h("summary", { click: () => void unfolded.set(named, !list.open) }, countable ? `${title}: ${lines.length}` : title);
    const open = unfolded.get(named) ?? lines.length <= UNFOLDED_UP_TO;
    const list = h("details", { class: "proof-list", open }, summary, h("ul", { class: "proof-lines" }, ...lines));
    return lines.length > 0 && list;
  }
  fill(
    container,
    h("h2", {}, `Sign off ${context.results.brief}`),
    signed && standing(signed, context),
    h("p", {}, context.results.coverage),
    blockers.length > 0 && h("h3", {}, "Before it can be signed"),
    ...Object.entries(OBSTACLES).map(([obstacle, title]) => listed(title, distinct.filter((each) => each.obstacle === obstacle).map(blocker))),
    exceptions.some(({ lines }) => lines.length) && h("h3", {}, "What the certificate will list"),
    ...exceptions.map(({ title, lines, countable }) => listed(title, lines.map((each) => line(each.text, each.detail, show(each.subject))), countable)),
    h("p", { class: "proof-meaning" }, MEANING),
    signature(container, context, blockers.length > 0, signed !== null),
  );
}

/** @param {Blocker} blocker @param {Context} context */
async function view({ file }, { matter, results }) {
  showFile(matter.id, (await api.table(results.check)).folder + file);
}

/** Says whether one source is another under a shorter name, as a declaration without its docket number. @param {Blocker} short @param {Blocker} full */
const isShortFor = (short, full) => short.file === full.file && full.authority.startsWith(`${short.authority}, `);

/** @param {Blocker[]} rows @param {Context} context */
async function accept(rows, context) {
  for (const { authority, file } of rows) await api.editTable(context.results.check, { authority, file, status: "accepted" });
  await context.recheck();
}

/** @param {HTMLElement} container @param {Context} context @param {boolean} blocked @param {boolean} again */
function signature(container, context, blocked, again) {
  const name = h("input", { type: "text", value: context.reviewer, "data-reviewer": true, autocomplete: "name", disabled: blocked });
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
