/** The first screen: the matters, and a way to begin one. */

import * as api from "../shared/api.js";
import { counted, h } from "../shared/dom.js";
import { ask } from "./dialogs.js";
import { dropZone, isWordFile, upload } from "./drops.js";

/** @import {Check, Matter, Status} from "../shared/types.js" */

const STATES = {
  queued: "Waiting",
  running: "Checking",
  done: "Checked",
  failed: "Could not be checked",
  cancelled: "Cancelled",
};

/** @param {string} matter @param {string} brief */
const address = (matter, brief) => `#${new URLSearchParams({ matter, brief })}`;

/** @param {Matter[]} matters @param {Status} status @param {() => unknown} refresh */
export function mattersView(matters, status, refresh) {
  /** @param {string} matter @param {File[]} files */
  async function add(matter, files) {
    const { briefs } = await upload(matter, files, isWordFile);
    if (briefs.length) location.hash = address(matter, briefs[0]);
    else await refresh();
  }

  /** @param {File[]} files */
  async function begin(files) {
    let id = "";
    const question = { title: "New matter", label: "What is the matter called?", confirm: "Create" };
    if (await ask(question, async (name) => ({ id } = await api.createMatter(name)))) await add(id, files);
  }

  /** @param {Matter} matter */
  const row = (matter) =>
    h(
      "li",
      {},
      h(
        "div",
        {},
        h("h3", {}, matter.name),
        h("p", { class: "muted" }, counted(matter.sources.length, "source"), !matter.briefs.length && ", no brief yet"),
        ...matter.briefs.map(({ name, check }) =>
          h("p", {}, h("a", { href: address(matter.id, name) }, name), " ", state(check)),
        ),
      ),
      dropZone("Drop a brief or sources", (files) => add(matter.id, files)),
    );

  return h(
    "div",
    { class: "sheet" },
    h("h2", {}, matters.length ? "Matters" : "Check your first brief"),
    !matters.length &&
      h(
        "p",
        {},
        "Quoteproof compares each quotation and pin cite with the source page. Your files stay on this computer.",
      ),
    dropZone("To begin a matter, drop a Word brief here with the opinions that it quotes", begin),
    matters.length > 0 && h("ul", { class: "matters" }, ...matters.map(row)),
    h(
      "p",
      { class: "muted" },
      status.watching ? "Files saved in " : "Matters are kept in ",
      h("code", {}, status.folder),
      status.watching ? " are checked as they change." : ".",
    ),
  );
}

/** @param {Check | null} check */
function state(check) {
  if (!check) return null;
  const tone = check.state === "failed" ? "error" : "plain";
  return h("span", { class: `tag tone-${tone}` }, STATES[check.state] + (check.from_word ? ", from Word" : ""));
}
