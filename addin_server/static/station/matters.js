/** Draws the first screen: the matters with each brief's standing, and the ways to begin one. */

import * as api from "../shared/api.js";
import { counted, h } from "../shared/dom.js";
import { action } from "./dialogs.js";
import { dropZone } from "./drops.js";
import { address } from "./session.js";

/** @import {Brief, Matter, Status, Summary} from "../shared/types.js" */

const TONES = {
  "not-checked": "plain",
  "to-review": "error",
  reviewed: "note",
  signed: "ok",
  "needs-reverification": "warning",
};

/** @param {Summary} summary */
export const standing = ({ state, text }) => h("span", { class: `tag tone-${TONES[state]}` }, text);

/** @param {Matter[]} matters @param {Status} status */
export function mattersView(matters, status) {
  async function sample() {
    const { id, briefs } = await api.sampleMatter();
    location.hash = address(id, briefs[0].name);
  }
  return h(
    "div",
    { class: "sheet" },
    h("h2", {}, matters.length ? "Matters" : "Check your first brief"),
    !matters.length &&
      h("p", {}, "Quoteproof compares each quotation and pin cite with the source page. Your files stay on this computer."),
    dropZone("To begin a matter, drop a Word brief with the opinions that it quotes, or their folder"),
    matters.length
      ? h("ul", { class: "matters" }, ...matters.map(row))
      : h(
          "p",
          { class: "row" },
          action("Try the sample matter", sample, { class: "primary" }),
          "It is a fictional brief with mistakes in it, and its sources.",
        ),
    h(
      "p",
      { class: "muted" },
      status.watching ? "Files saved in " : "Matters are kept in ",
      h("code", {}, status.folder),
      status.watching ? " are checked as they change." : ".",
    ),
  );
}

/** @param {Matter} matter */
function row({ id, name, sources, briefs }) {
  const superseded = (/** @type {Brief} */ { summary }) => briefs.some((each) => each.name === summary.later_draft);
  const earlier = briefs.filter(superseded).flatMap((each, at) => [at ? ", " : "", link(id, each)]);
  return h(
    "li",
    { "data-matter": id },
    h(
      "div",
      {},
      h("h3", {}, name),
      h(
        "p",
        { class: "muted" },
        counted(sources.length, "source") + (briefs.length ? " · " : ", no brief yet · "),
        h("a", { href: address(id), "aria-label": `Files of ${name}` }, "Files"),
      ),
      ...briefs.filter((each) => !superseded(each)).map((each) => briefLine(id, each)),
      earlier.length > 0 && h("p", { class: "muted small" }, "Earlier drafts: ", ...earlier),
    ),
    dropZone("Drop a draft or sources", { matter: id }),
  );
}

/** @param {string} matter @param {Brief} brief */
const link = (matter, { name }) => h("a", { href: address(matter, name) }, name);

/** @param {string} matter @param {Brief} brief */
function briefLine(matter, brief) {
  const { counts, draft, question, to_reverify } = brief.summary;
  const state = brief.check?.state;
  const facts = [
    draft > 1 && `Draft ${draft}`,
    brief.from_word && "From Word",
    counts && counted(counts.problems, "problem"),
    counts && `${counts.unchecked} could not be checked`,
    counts && `${counts.confirmed} confirmed`,
  ];
  return h(
    "div",
    { class: "brief" },
    h(
      "p",
      { class: "row" },
      link(matter, brief),
      standing(brief.summary),
      (state === "queued" || state === "running") && h("span", { class: "tag tone-plain" }, "Checking"),
      state === "failed" && h("span", { class: "tag tone-error" }, "Could not be checked"),
    ),
    h("p", { class: "muted small" }, facts.filter(Boolean).join(" · ")),
    ...to_reverify.map((reason) => h("p", { class: "small" }, reason)),
    question && h("p", { class: "small" }, `It may be a draft of ${question.brief}. Open it to say.`),
  );
}
