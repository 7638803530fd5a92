/** Shows what to check against, and how: the matter, its files and the switches. */

import * as api from "../shared/api.js";
import { counted, fill, h } from "../shared/dom.js";
import { documentName } from "./word/file.js";

/** @import {Matter, Options} from "../shared/types.js" */

const NEW = "";
const SWITCHES = /** @type {const} */ ([
  ["only_problems", "Comment only on problems", "The list here still shows everything."],
  ["all_comments", "Repeat missing-source comments", "One on each quotation, not one for each source."],
  ["online", "Look up citations online", "Also fetches missing sources. Sends only citations and case names."],
  ["support", "Ask whether cases support the text", "Advice on citations that have no quotation. Slower."],
]);

export class Setup {
  #select = h("select", { id: "matter", change: () => (this.choose(this.#select.value), this.onPicked()) });
  #name = h("input", {
    id: "matter-name",
    type: "text",
    maxlength: 100,
    autocomplete: "off",
    input: () => this.confirm(),
  });
  #naming = h("div", { class: "field" }, h("label", { for: "matter-name" }, "Name of the new matter"), this.#name);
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
  #confirmed = false;
  /** @type {Partial<Options>} These were switched before there was a matter to keep them for. */
  #early = {};

  /**
   * @param {Matter[]} matters @param {HTMLElement[]} files  They stand under the matter's name.
   * @param {() => void} onPicked  It is called when the person picks another matter.
   */
  constructor(matters, files, onPicked) {
    this.onPicked = onPicked;
    const switches = SWITCHES.map(([name, label, about]) =>
      h("div", { class: "switch" }, h("label", {}, this.#boxes[name], label), h("p", { id: `about-${name}` }, about)),
    );
    const picking = h("div", { class: "field" }, h("label", { for: "matter" }, "Matter"), this.#select);
    this.controls = h("fieldset", {}, picking, this.#naming, ...files, ...switches);
    this.element = h("details", { class: "setup", open: true }, this.#summary, this.controls);
    this.#name.value = unusedName(matters);
    this.#list(matters, likeliest(matters)?.id ?? NEW);
    this.#setSwitches();
  }

  get current() {
    return this.#matters.find(({ id }) => id === this.#select.value);
  }

  /** Says whether the choice is only a default with nothing to check against, as it is after Save As. */
  get guessed() {
    return !this.#confirmed && !this.current?.sources.length;
  }

  get newName() {
    return this.#name.value.trim() || unusedName(this.#matters);
  }

  get switches() {
    return /** @type {Options} */ (Object.fromEntries(SWITCHES.map(([name]) => [name, this.#boxes[name].checked])));
  }

  /** Returns the matter that has this name in any case of letters. @param {string} name */
  named(name) {
    return this.#matters.find((each) => each.name.toLowerCase() === name.toLowerCase());
  }

  /** Unfolds the panel at the choice of matter. */
  open() {
    this.element.open = true;
    this.#select.focus();
  }

  /** Takes the choice on show as the person's own. */
  confirm() {
    this.#confirmed = true;
  }

  /** Turns to a matter. @param {string} id @param {Options} [options]  They are those of the brief's earlier draft. */
  choose(id, options) {
    this.confirm();
    this.#select.value = id;
    if (!options) this.#early = {};
    this.#setSwitches(options);
  }

  /** Turns to a matter that has just been made, with the switches as they stand. @param {Matter} made */
  adopt(made) {
    this.#list([...this.#matters, made], made.id);
  }

  /** Remembers the matter for this document, and returns its id. */
  keep() {
    if (documentKey()) api.remember(documentKey(), this.#select.value);
    return this.#select.value;
  }

  /** Leaves the switches to the server, which remembers those of a finished check for every screen. */
  checked() {
    api.remember(this.#key("switched"), "");
    api.remember(this.#key("online"), String(this.#boxes.online.checked));
    this.#early = {};
    this.element.open = false;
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

  /** Returns where something is kept for the chosen matter. @param {string} what */
  #key(what) {
    return `quoteproof.${what}.${this.#select.value}`;
  }

  /** Returns what has been switched in this matter since its last check. @returns {Partial<Options>} */
  get #unchecked() {
    return JSON.parse((this.current && api.recall(this.#key("switched"))) || "{}");
  }

  /**
   * Sets each switch as it was last left: here, in the brief's last check, or for a new brief by habit. Going online is
   * agreed to for one matter at a time, so that is no habit.
   * @param {Options} [options]
   */
  #setSwitches(options) {
    const matter = this.current;
    const summary = matter?.briefs.find(({ name }) => name === documentName())?.summary;
    const last = options ?? (summary?.state === "not-checked" ? undefined : summary?.options);
    const online = (matter && api.recall(this.#key("online"))) || String(matter?.online);
    for (const [name] of SWITCHES) {
      const habit = (name === "online" ? online : api.recall(`quoteproof.${name}`)) === "true";
      this.#boxes[name].checked = this.#early[name] ?? this.#unchecked[name] ?? last?.[name] ?? habit;
    }
    this.#draw();
  }

  /** @param {keyof Options} name */
  #switched(name) {
    const on = this.#boxes[name].checked;
    if (this.current) api.remember(this.#key("switched"), JSON.stringify({ ...this.#unchecked, [name]: on }));
    else this.#early[name] = on;
    if (name !== "online") api.remember(`quoteproof.${name}`, String(on));
    this.#draw();
  }

  #draw() {
    const matter = this.current;
    this.#naming.hidden = Boolean(matter);
    const facts = [
      counted(matter?.sources.length ?? 0, "source"),
      ...["online", "support"].filter((name) => this.#boxes[name].checked),
    ];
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
 * Returns the matter last used for this document, else the innermost whose folder holds it. A like name proves nothing.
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
 * Returns a name that no matter has, since two clients' briefs may share one.
 * @param {Matter[]} matters
 */
function unusedName(matters) {
  const stem = documentName().replace(/\.docx$/, "");
  const taken = new Set(["sources", "checked", ...matters.map(({ name }) => name.toLowerCase())]);
  let name = stem;
  for (let number = 2; taken.has(name.toLowerCase()); number++) name = `${stem} ${number}`;
  return name;
}
