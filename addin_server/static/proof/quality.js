/** Draws the quality screen. Every figure and its wording comes from the server, as `quoteproof quality` prints it. */

import * as api from "../shared/api.js";
import { fill, h } from "../shared/dom.js";
import { lastReviewer, nameReviewer } from "../station/reviewer.js";
import { button, history, line, reported, ruling, section, unsettled } from "./parts.js";

/** @import {Context} from "../station/extension.js" */
/** @import {Escalation} from "./parts.js" */

/** @typedef {{text: string}} Figure */
/** @typedef {{title: string, set: string, false_verify: Figure, false_alarm: Figure, declined: number}} Layer */

/**
 * @typedef {object} Quality
 * @property {string} engine
 * @property {Layer[]} layers
 * @property {{system: string, label: string, figure: Figure}[]} support_systems
 * @property {Record<keyof typeof COUNTS, number>} versions
 * @property {Figure} audited_wrong
 * @property {Escalation[]} open_escalations
 * @property {Escalation[]} errata
 */

const COUNTS = {
  total: "Briefs checked",
  current_version: "Signed on this engine version",
  earlier_version: "Signed on an earlier one",
  unsigned: "Unsigned",
  needs_reverification: "Signed, but in need of reverification",
};
/** The matters page has no reviewer of its own. This field outlives a redrawing, so a name that is typed stays. */
const name = h("input", { type: "text", autocomplete: "name", input: () => nameReviewer(name.value) });
const LEGEND =
  "A false verify is an error that was passed, and a false alarm a right one that was flagged. In parentheses are the 95% confidence bounds.";

/** @param {string} caption @param {string[]} headings @param {string[][]} rows */
const table = (caption, headings, rows) =>
  h(
    "table",
    { class: "grid proof-figures" },
    caption && h("caption", {}, caption),
    headings.length > 0 && h("thead", {}, h("tr", {}, ...headings.map((text) => h("th", { scope: "col" }, text)))),
    h("tbody", {}, ...rows.map(([first, ...rest]) => h("tr", {}, h("th", { scope: "row" }, first), ...rest.map((text) => h("td", {}, text))))),
  );

/** @param {Layer[]} layers */
const ratesBySet = (layers) =>
  [...new Set(layers.map((layer) => layer.set))].map((set) =>
    table(
      set,
      ["Layer", "False verify", "False alarm"],
      layers
        .filter((layer) => layer.set === set)
        .map((layer) => [layer.title + (layer.declined ? ` (${layer.declined} not judged)` : ""), layer.false_verify.text, layer.false_alarm.text]),
    ),
  );

/** @param {Quality["support_systems"]} figures */
function systems(figures) {
  const names = [...new Set(figures.map((each) => each.system))];
  const rows = [...new Set(figures.map((each) => each.label))].map((label) => [
    label,
    ...names.map((system) => figures.find((each) => each.system === system && each.label === label)?.figure.text ?? ""),
  ]);
  return names.length > 0 && table("", ["Support, in detail", ...names], rows);
}

/** @param {HTMLElement} container @param {Context} [context] */
export async function qualityScreen(container, context) {
  /** @type {Quality} */
  const quality = await api.request("GET", "/api/audit-stats");
  const counts = Object.entries(COUNTS).map(([key, title]) => [title, String(quality.versions[/** @type {keyof typeof COUNTS} */ (key)])]);
  const named = (/** @type {Escalation} */ each) => [each.matter, each.brief, each.name || each.facts.mistake.replace("_", " ")].filter(Boolean).join(", ");
  const settled = () => (context ? context.recheck() : qualityScreen(container));
  const reviewer = () => (context ? context.reviewer : name.value.trim());
  const restore = (/** @type {Escalation} */ each) =>
    each.withdraws &&
    ruling("Restore the confirmation", reviewer, (said) => api.request("POST", `/api/v1/escalations/${each.id}/overturn`, said), settled);
  const canRule = quality.open_escalations.length > 0 || quality.errata.some((each) => each.withdraws);
  const report = async () => api.save(await api.file("/api/v1/errata/report"), "quoteproof-bug-report.json");
  name.value = lastReviewer() || name.value;
  fill(
    container,
    h("h2", {}, "On this computer"),
    table("The sample matter is not counted.", [], [...counts, ["Audited confirmations that were wrong", quality.audited_wrong.text]]),
    !context && canRule && h("p", { class: "proof-signature" }, h("label", {}, "Rule in the name of ", name)),
    section("Open escalations", quality.open_escalations.map((each) => unsettled(each, named(each), reviewer, settled))),
    section("Errata", quality.errata.map((each) => line(named(each), reported(each) + history(each), restore(each)))),
    quality.errata.length > 0 &&
      h("p", { class: "row" }, button("Save a bug report", report), h("span", { class: "muted" }, "It holds no quotation, citation, name or note.")),
    h("h2", { class: "proof-later" }, `Error rates of engine ${quality.engine}`),
    h("p", {}, LEGEND),
    ...ratesBySet(quality.layers),
    systems(quality.support_systems),
  );
}
