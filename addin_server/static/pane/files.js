/** Lists the matter's files with what each was taken as, and lets a person view, change, replace or remove one. */

import { counted, fill, h } from "../shared/dom.js";
import * as files from "../shared/files.js";
import { PageView } from "../shared/pages.js";

/** @import {Chosen, Inventory, MatterFile, Removal} from "../shared/types.js" */
/** @import {Notice} from "./activity.js" */
/** @typedef {(change: () => Promise<Notice>) => unknown} Change  It changes the matter, and checks again. */

const ROLES = { brief: "Brief", source: "Source", unused: "Not used" };
/** @type {Record<Chosen, string>} */
const CHOICES = { brief: "A brief to check", opposing_brief: "The other side's brief", source: "A source" };

/** Returns a file's name without the folder that nearly all are in. @param {string} path */
export const shortName = (path) => path.replace(/^sources\//i, "");

export class FileList {
  element = h("details", { class: "sources", hidden: true });
  #drawn = "";

  /** @param {Change} change */
  constructor(change) {
    this.change = change;
  }

  /** Shows a matter's files, if they have changed. @param {string} matter @param {Inventory} held */
  show(matter, held) {
    const drawn = JSON.stringify([matter, held]);
    if (drawn === this.#drawn) return;
    this.#drawn = drawn;
    this.element.hidden = !held.files.length && !held.removed.length;
    const unused = held.files.filter(({ role }) => role === "unused").length;
    fill(
      this.element,
      h("summary", {}, `${counted(held.files.length, "file")} in this matter${unused ? `, ${unused} not used` : ""}`),
      h(
        "ul",
        { "aria-label": "Files" },
        ...held.files.map((file) => this.#row(matter, file)),
        ...held.removed.map((removal) => {
          const { label, run } = this.#restoring(matter, removal);
          const name = h("s", {}, shortName(removal.path));
          return h("li", { class: "removed" }, name, h("button", { type: "button", class: "link", click: run }, label));
        }),
      ),
    );
  }

  /** @param {string} matter @param {MatterFile} file */
  #row(matter, file) {
    const taken = [ROLES[file.role], file.authorities.join("; ")].filter(Boolean).join(": ");
    const title = h("span", {}, shortName(file.path), " ", h("span", { class: "muted" }, taken));
    const toggle = () => row.children.length === 1 && row.append(this.#tools(matter, file));
    const row = h("details", { toggle }, h("summary", {}, title));
    return h("li", {}, row);
  }

  /** @param {string} matter @param {MatterFile} file */
  #tools(matter, file) {
    const [folder, whole] = [file.path.endsWith("/"), file.within || file.path];
    const page = new PageView();
    page.element.hidden = folder;
    if (!folder) page.showFile(matter, file.path);
    const picker = h("input", { type: "file", hidden: true, change: () => this.#replace(matter, whole, picker) });
    const zip = file.within ? " the zip" : "";
    return h(
      "div",
      { class: "file" },
      h("p", { class: "muted" }, file.reason),
      file.choices.length > 0 && this.#choice(matter, file),
      !folder &&
        h(
          "div",
          { class: "row" },
          h("button", { type: "button", click: () => picker.click() }, `Replace${zip}…`),
          h("button", { type: "button", click: () => this.#remove(matter, whole) }, `Remove${zip}`),
          picker,
        ),
      page.element,
    );
  }

  /** @param {string} matter @param {MatterFile} file */
  #choice(matter, { path, chosen, choices }) {
    const change = () =>
      this.change(async () => {
        const picked = /** @type {Chosen | ""} */ (select.value) || null;
        await files.chooseRole(matter, path, picked);
        const now = picked ? `is now taken as ${CHOICES[picked].toLowerCase()}` : "is left to Quoteproof";
        return { tone: "ok", text: `${shortName(path)} ${now}.` };
      });
    const options = choices.map((value) => h("option", { value, selected: value === chosen }, CHOICES[value]));
    const select = h("select", { change }, h("option", { value: "" }, "What Quoteproof finds it to be"), ...options);
    return h("label", {}, "Take it as", select);
  }

  /** @param {string} matter @param {string} path @param {HTMLInputElement} picker */
  #replace(matter, path, picker) {
    const next = picker.files?.[0];
    picker.value = "";
    if (!next) return;
    this.change(async () => {
      const { replaced } = await files.replaceFile(matter, path, next);
      const offers = replaced ? [this.#restoring(matter, replaced)] : [];
      return { tone: "ok", text: `Replaced ${shortName(path)}.`, offers };
    });
  }

  /** @param {string} matter @param {string} path */
  #remove(matter, path) {
    this.change(async () => {
      const removal = await files.removeFile(matter, path);
      return { tone: "ok", text: `Removed ${shortName(path)}.`, offers: [this.#restoring(matter, removal)] };
    });
  }

  /** Returns the offer to undo a removal. @param {string} matter @param {Removal} removal */
  #restoring(matter, { id }) {
    const run = () =>
      this.change(async () => {
        const { path } = await files.restoreFile(matter, id);
        return { tone: "ok", text: `${shortName(path)} is back.` };
      });
    return { label: "Put it back", run };
  }
}

/**
 * Returns what became of the files of a drop, as one sentence or two.
 * @param {import("../shared/types.js").Intake[]} added
 */
export function intakeText(added) {
  const sources = added.filter(({ taken }) => taken === "source").length;
  const said = {
    source: () => "",
    brief: (/** @type {string} */ path) => `${path} was taken as a brief.`,
    draft: (/** @type {string} */ path) => `${path} was taken as a draft of a brief, not as a source.`,
    question: (/** @type {string} */ path) => `${path} was not added: the matter has a brief of that name.`,
  };
  const others = added.map(({ taken, path }) => said[taken](path));
  return [sources && `Added ${counted(sources, "source")}.`, ...others].filter(Boolean).join(" ");
}
