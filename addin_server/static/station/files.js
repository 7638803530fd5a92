/** Draws the files screen: what each of a matter's files is taken as, and the ways to change, replace or remove it. */

import { fill, h } from "../shared/dom.js";
import { chooseRole, inventory, removeFile, replaceFile, restoreFile } from "../shared/files.js";
import { action, attempt, say, showFile } from "./dialogs.js";
import { dropZone } from "./drops.js";
import { Panel } from "./panel.js";
import { address } from "./session.js";

/** @import {Chosen, Inventory, MatterFile, Removal} from "../shared/types.js" */

const CHOICES = { brief: "Brief", opposing_brief: "The other side's brief", source: "Source" };
const UNUSED = {
  uncited: "Matches no citation",
  copy: "Spare copy",
  commentary: "Notes or a draft",
  rejected: "Rejected",
  unreadable: "Could not be read",
  skipped: "Not read",
};
const INTRODUCTION = "A brief is checked, and a source is what it quotes. The other side's brief is both.";
const NO_BRIEF = "This matter has no brief yet. Drop one here, or say below which file is the brief.";

/** @extends {Panel<Inventory>} */
export class FilesPanel extends Panel {
  fetch() {
    return inventory(this.session.id, this.session.results?.check);
  }

  /** @param {Inventory} held */
  draw({ files, removed }) {
    const head = h("tr", {}, ...["File", "Taken as", "Why", "Actions"].map((title) => h("th", {}, title)));
    fill(
      this.element,
      h("h2", {}, "Files"),
      h("p", {}, files.some(({ role }) => role === "brief") ? INTRODUCTION : NO_BRIEF),
      dropZone("Drop a draft, sources or a folder anywhere on this page"),
      files.length > 0 &&
        h("table", { class: "grid files" }, h("thead", {}, head), h("tbody", {}, ...files.map((each) => this.#row(each)))),
      removed.length > 0 && h("h3", {}, "Removed or replaced"),
      removed.length > 0 && h("ul", { class: "lines" }, ...removed.map((each) => this.#removal(each))),
    );
  }

  /** @param {MatterFile} file */
  #row(file) {
    const { path, role, unused, reason, within } = file;
    const [matter, isFolder] = [this.session.id, path.endsWith("/")];
    const picker = h("input", { type: "file", hidden: true, "aria-label": `Replacement for ${path}` });
    picker.addEventListener("change", () => {
      const [next] = picker.files ?? [];
      picker.value = "";
      if (next) attempt(() => this.#change(replaceFile(matter, path, next), `Replaced ${path}. The old file is kept below.`));
    });
    /** @param {string} title @param {() => unknown} work */
    const button = (title, work) => action(title, work, { class: "link", "aria-label": `${title} ${path}` });
    const remove = () => this.#change(removeFile(matter, path), `Removed ${path}. It can be put back from the foot of this page.`);
    const name = path.replace(/^sources\//, "");
    const later = this.session.matter?.briefs.find((each) => each.name === path)?.summary.later_draft;
    const why = later && later !== path ? `It is an earlier draft of ${later}.` : reason;
    return h(
      "tr",
      {},
      h("td", {}, role === "brief" ? h("a", { href: address(matter, path) }, name) : name),
      h("td", {}, this.#role(file)),
      h("td", { class: "small" }, unused && h("span", { class: `tag tone-${unused === "unreadable" ? "error" : "plain"}` }, UNUSED[unused]), " ", why),
      h(
        "td",
        { class: "tight" },
        !isFolder && button("View", () => showFile(matter, path)),
        !isFolder && !within && button("Replace", () => picker.click()),
        !isFolder && !within && button("Remove", remove),
        picker,
      ),
    );
  }

  /** @param {MatterFile} file */
  #role({ path, role, unused, chosen, choices, within }) {
    const now = chosen ?? (role === "brief" ? "brief" : unused === "skipped" ? "" : "source");
    if (!choices.some((each) => each !== now)) return within ? "Source, in a zip" : now ? CHOICES[now] : "Nothing";
    const change = () =>
      attempt(() => this.#change(chooseRole(this.session.id, path, /** @type {Chosen} */ (select.value)), ""));
    const select = h(
      "select",
      { "aria-label": `What ${path} is`, change },
      !now && h("option", { value: "", disabled: true, selected: true }, "Nothing"),
      ...choices.map((each) => h("option", { value: each, selected: each === now }, CHOICES[each])),
    );
    return select;
  }

  /** @param {Removal} removal */
  #removal({ id, path, when }) {
    const restore = () => this.#change(restoreFile(this.session.id, id), `Put back ${path}.`);
    const time = new Date(when).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
    return h(
      "li",
      {},
      h("div", {}, path.replace(/^sources\//, ""), " ", h("span", { class: "muted" }, time)),
      action("Put back", restore, { "aria-label": `Put back ${path}` }),
    );
  }

  /** Awaits a change to the files, and checks the brief again if it is still one. @param {Promise<unknown>} change @param {string} said */
  async #change(change, said) {
    const { session } = this;
    try {
      await change;
    } finally {
      await this.refresh(true); // also after a refusal, so that no choice shows that was not taken
    }
    if (said) say(said);
    const { briefs } = await session.describe();
    if (briefs.some(({ name }) => name === session.brief)) await session.recheck();
    else location.hash = address(session.id);
  }
}
