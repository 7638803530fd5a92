/** What to check against, and how: the matter, its sources and the switches. */

import * as api from "../shared/api.js";
import { counted, fill, h } from "../shared/dom.js";
import { documentName } from "./word/file.js";

/** @import {Matter, Switches} from "../shared/types.js" */

const NEW = "";
const SWITCHES = /** @type {const} */ ([
  ["only_problems", "Comment only on problems", "The list here still shows everything."],
  ["online", "Look up citations online", "Also fetches missing sources. Sends only citations and case names."],
  ["support", "Ask whether cases support the text", "Advice on citations that have no quotation. Slower."],
]);

export class Setup {
  #select = h("select", { id: "matter", change: () => this.#chosen() });
  #name = h("input", { id: "matter-name", type: "text", maxlength: 100, autocomplete: "off" });
  #naming = h("div", { class: "field" }, h("label", { for: "matter-name" }, "Name of the new matter"), this.#name);
  #sources = h("details", { class: "sources" });
  #summary = h("summary", {});
  #boxes = Object.fromEntries(
    SWITCHES.map(([name]) => [
      name,
      h("input", {
        type: "checkbox",
        role: "switch",
        "aria-describedby": `about-${name}`,
        change: () => this.#switched(name),
      }),
    ]),
  );
  /** @type {Matter[]} */
  #matters = [];

  /** @param {Matter[]} matters @param {HTMLElement} dropZone */
  constructor(matters, dropZone) {
    const switches = SWITCHES.map(([name, label, about]) =>
      h("div", { class: "switch" }, h("label", {}, this.#boxes[name], label), h("p", { id: `about-${name}` }, about)),
    );
    const picking = h("div", { class: "field" }, h("label", { for: "matter" }, "Matter"), this.#select);
    this.controls = h("fieldset", {}, picking, this.#naming, dropZone, this.#sources, ...switches);
    this.element = h("details", { class: "setup", open: true }, this.#summary, this.controls);
    for (const name of ["only_problems", "support"])
      this.#boxes[name].checked = api.recall(`quoteproof.${name}`) === "true";
    this.#name.value = unusedName(matters);
    this.#list(matters, likeliest(matters)?.id ?? NEW);
    this.#chosen();
  }

  get #current() {
    return this.#matters.find(({ id }) => id === this.#select.value);
  }

  /** @returns {Switches} */
  get switches() {
    return Object.fromEntries(SWITCHES.map(([name]) => [name, this.#boxes[name].checked]));
  }

  /** The chosen matter's id. A new one is made only now, when there is something to put in it. */
  async matter() {
    if (!this.#current) {
      const made = await api.createMatter(this.#name.value.trim() || unusedName(this.#matters));
      this.#list([...this.#matters.filter(({ id }) => id !== made.id), made], made.id);
    }
    if (documentKey()) api.remember(documentKey(), this.#select.value);
    return this.#select.value;
  }

  /** Picks up matters and sources that were added in the folder itself. */
  async refresh() {
    const matters = await api.matters();
    if (JSON.stringify(matters) !== JSON.stringify(this.#matters)) this.#list(matters, this.#select.value);
  }

  /** @param {Matter[]} matters @param {string} id */
  #list(matters, id) {
    this.#matters = matters;
    fill(
      this.#select,
      ...[...matters, { id: NEW, name: "New matter…" }].map((each) => h("option", { value: each.id }, each.name)),
    );
    this.#select.value = matters.some((each) => each.id === id) ? id : NEW;
    this.#draw();
  }

  /** Going online is agreed to for one matter at a time, so that switch is never carried over. */
  #chosen() {
    const matter = this.#current;
    const kept = matter && api.recall(`quoteproof.online.${matter.id}`);
    this.#boxes.online.checked = kept ? kept === "true" : (matter?.online ?? false);
    this.#draw();
  }

  /** @param {string} name */
  #switched(name) {
    const key = name === "online" ? `online.${this.#select.value}` : name;
    api.remember(`quoteproof.${key}`, String(this.#boxes[name].checked));
    this.#draw();
  }

  #draw() {
    const matter = this.#current;
    const count = counted(matter?.sources.length ?? 0, "source");
    this.#naming.hidden = Boolean(matter);
    this.#sources.hidden = !matter?.sources.length;
    const names = h(
      "ul",
      { tabindex: 0, "aria-label": "Sources" },
      ...(matter?.sources ?? []).map((name) => h("li", {}, name)),
    );
    fill(this.#sources, h("summary", {}, `${count} in this matter`), names);
    const facts = [count, ...["online", "support"].filter((name) => this.#boxes[name].checked)];
    fill(
      this.#summary,
      h("span", { class: "when-open" }, "Sources and options"),
      h("span", { class: "when-closed" }, h("b", {}, matter?.name ?? "New matter"), h("span", {}, facts.join(" · "))),
    );
  }
}

/** The choice is kept in the pane's own storage: keeping it in the document would change the lawyer's file. */
const documentKey = () => Office.context.document.url && `quoteproof.matter.${Office.context.document.url}`;

/**
 * The matter last used for this document, else the innermost whose folder holds it. A like name proves nothing.
 * @param {Matter[]} matters
 */
function likeliest(matters) {
  const comparable = (/** @type {string} */ path) =>
    path
      .replaceAll("\\", "/")
      .replace(/^file:\/*|^\/+|\/+$/g, "")
      .toLowerCase();
  const path = comparable(Office.context.document.url ?? "");
  const holding = matters.filter(({ folder }) => path.startsWith(`${comparable(folder)}/`));
  const remembered = documentKey() && matters.find(({ id }) => id === api.recall(documentKey()));
  return remembered || holding.sort((one, other) => other.folder.length - one.folder.length).at(0);
}

/**
 * Two clients' briefs may have one name, and must not come to share a matter by it.
 * @param {Matter[]} matters
 */
function unusedName(matters) {
  const stem = documentName().replace(/\.docx$/, "");
  const taken = new Set(["sources", "checked", ...matters.map(({ name }) => name.toLowerCase())]);
  let name = stem;
  for (let number = 2; taken.has(name.toLowerCase()); number++) name = `${stem} ${number}`;
  return name;
}
