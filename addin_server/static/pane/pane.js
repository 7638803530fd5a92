/** The pane, and what each of its buttons does. */

import * as api from "../shared/api.js";
import { counted, fill, h } from "../shared/dom.js";
import { Activity, explained } from "./activity.js";
import { detailView } from "./detail.js";
import { acceptDrops, dropZone } from "./dropped.js";
import { List } from "./list.js";
import { missingView } from "./missing.js";
import { NOT_SELECTED, REMARKS, afterCommenting, afterRemoving } from "./reports.js";
import { Setup } from "./setup.js";
import { annotate } from "./word/annotate.js";
import { Checked } from "./word/checked.js";
import { documentBytes, documentName, openBeside } from "./word/file.js";
import { can, openOutside } from "./word/host.js";
import * as ours from "./word/ours.js";
import { select } from "./word/select.js";
import { snapshot } from "./word/story.js";

/** @import {Check, Item, Matter, Results, Status} from "../shared/types.js" */
/** @import {Offer} from "./activity.js" */
/** @import {Outcome} from "./word/annotate.js" */

/**
 * @typedef {object} Shown  The check whose results are on show.
 * @property {Results} results
 * @property {Checked} checked
 * @property {boolean} rebuilt
 * @property {Outcome["placements"]} placements
 */

export class Pane {
  #activity = new Activity((busy) => this.#setBusy(busy));
  #check = h("button", { type: "button", class: "primary", click: () => this.check() }, "Check");
  #missing = h("div", {});
  #list = new List(this.#missing, (item) => this.#open(item));
  #tools = h("div", { class: "tools" });
  #footer = h("footer", {});
  /** @type {Shown | null} */
  #shown = null;

  /** @param {Status} status @param {Matter[]} matters */
  constructor(status, matters) {
    this.suffixes = status.source_suffixes;
    this.setup = new Setup(matters, this.#dropZone("Drop the opinions here"));
    const title = h("h1", { class: "unseen" }, "Quoteproof");
    this.elements = [
      title,
      this.setup.element,
      this.#check,
      ...this.#activity.elements,
      this.#tools,
      this.#list.element,
      this.#footer,
    ];
    this.#drawTools();
    acceptDrops((files) => this.add(files));
    // Whoever asks for something next will hear that the server is down.
    addEventListener("focus", () => this.setup.refresh().catch(() => {}));
  }

  check() {
    return this.#activity.run("Reading the document", (signal) => this.#run(signal), { stoppable: true });
  }

  /** Sources added after a check are used at once. @param {File[]} files */
  async add(files) {
    if (!files.length) return;
    /** @param {AbortSignal} signal */
    const task = async (signal) => {
      const matter = await this.setup.matter();
      let added = 0;
      for (const [at, file] of files.entries()) {
        if (signal.aborted) break;
        this.#activity.progress("Adding sources", at, files.length);
        try {
          await api.addSource(matter, file);
          added++;
        } catch (error) {
          if (!(error instanceof api.ApiError && [400, 413].includes(error.status))) throw error;
          this.#activity.say({
            tone: "error",
            text: error.message.includes(file.name) ? error.message : `${file.name}: ${error.message}`,
          });
        }
      }
      await this.setup.refresh();
      if (added) this.#activity.say({ tone: "ok", text: `Added ${counted(added, "source")}.` });
      if (added && !signal.aborted && this.#shown?.results.matter === matter) await this.#run(signal);
    };
    await this.#activity.run("Adding sources", task, { stoppable: true });
  }

  /** @param {boolean} answeredToo */
  remove(answeredToo) {
    return this.#activity.run("Removing comments", async () => {
      const removal = await ours.remove({ answeredToo });
      this.#shown?.placements.clear();
      this.#activity.say(...afterRemoving(removal, { label: "Remove with the replies", run: () => this.remove(true) }));
    });
  }

  /** @param {Shown} shown @param {Item} item @param {string} reason @param {(message: string) => void} answer */
  dispute(shown, { subject }, reason, answer) {
    return this.#activity.run("Checking it again", async (signal) => {
      const route = `/api/v1/checks/${shown.results.check}/items/${subject}/dispute`;
      /** @type {{message: string, check: Check | null}} `check` is null when the result stands. */
      const { message, check } = await api.request("POST", route, { reason });
      if (!check) return answer(message);
      this.#activity.say({ tone: "warning", text: message });
      const results = await this.#finish(check, signal);
      if (results) await this.#present(results, shown.checked.snapshot, shown.rebuilt, signal);
    });
  }

  /** @param {AbortSignal} signal */
  async #run(signal) {
    this.#activity.progress("Reading the document");
    const matter = await this.setup.matter();
    const texts = await snapshot();
    const { bytes, rebuilt } = await documentBytes();
    const results =
      !signal.aborted &&
      (await this.#finish(await api.startCheck(matter, documentName(), this.setup.switches, bytes), signal));
    if (!results) return this.#activity.say({ tone: "note", text: "Stopped. The document is as it was." });
    this.setup.element.open = false;
    await this.setup.refresh(); // going online can add sources
    await this.#present(results, texts, rebuilt, signal);
  }

  /** Follows a check to its results; null if it was stopped. @param {Check} started @param {AbortSignal} signal */
  async #finish(started, signal) {
    const cancel = () => api.cancel(started.id).catch(() => {}); // `follow` reports a server that has gone
    if (signal.aborted) cancel();
    signal.addEventListener("abort", cancel);
    const check = await api.follow(started, ({ stage, done, total }) =>
      this.#activity.progress(stage || "Waiting", done, total),
    );
    signal.removeEventListener("abort", cancel);
    if (check.state === "failed") throw new Error(check.error ?? "");
    return check.state === "cancelled" || signal.aborted ? null : api.results(check.id);
  }

  /**
   * Lists the results, then brings the comments into line with them.
   * @param {Results} results @param {Checked["snapshot"]} texts @param {boolean} rebuilt @param {AbortSignal} signal
   */
  async #present(results, texts, rebuilt, signal) {
    const checked = new Checked(results.paragraphs, texts);
    const shown = (this.#shown = { results, checked, rebuilt, placements: new Map() });
    this.#activity.say(...results.warnings.map((text) => /** @type {const} */ ({ tone: "warning", text })));
    this.#check.textContent = "Check again";
    this.#list.show(results);
    fill(this.#missing, missingView(results, this.#dropZone("Drop them here")));
    this.#drawTools();
    if (!can.comment()) {
      const text =
        "This version of Word does not let an add-in write comments. The results are all below, and the commented copy has the comments.";
      return this.#activity.say({ tone: "note", text, offers: this.#copyOffers(shown) });
    }
    const total = results.comments.length;
    const onProgress = (/** @type {number} */ done) => this.#activity.progress("Adding comments", done, total);
    onProgress(0);
    const outcome = await annotate(results.comments, checked, { signal, onProgress });
    shown.placements = outcome.placements;
    for (const [subject, placement] of outcome.placements) if (placement === "edited") this.#list.markEdited(subject);
    this.#activity.say(...afterCommenting(outcome, total, this.#copyOffers(shown)));
  }

  /** @param {Item} item */
  #open(item) {
    const shown = /** @type {Shown} */ (this.#shown);
    const remark = select(shown.checked, item.place).then((selection) => {
      if (selection === "refused") return NOT_SELECTED;
      if (selection !== "selected" && shown === this.#shown) this.#list.markEdited(item.subject);
      return REMARKS[selection] ?? REMARKS[shown.placements.get(item.subject) ?? "words"] ?? "";
    }, explained);
    return detailView(shown.results.check, item, remark, (reason, answer) => this.dispute(shown, item, reason, answer));
  }

  /** @param {Shown} shown @returns {Offer[]} */
  #copyOffers({ results, rebuilt }) {
    /** @param {string} label @param {(copy: Blob) => unknown} use */
    const offer = (label, use) => {
      const task = async () => {
        await use(await api.commentedCopy(results.check));
        if (!rebuilt) return;
        const text =
          "Word gave only the document's text, so that copy may lack its headers and settings. Read it, but file your own.";
        this.#activity.say({ tone: "warning", text });
      };
      return { label, run: () => this.#activity.run("Making the commented copy", task, { keepNotices: true }) };
    };
    const saving = offer("Save the copy", (copy) => api.save(copy, results.brief.replace(/\.docx$/, ".checked.docx")));
    return can.openDocuments() ? [saving, offer("Open it in Word", openBeside)] : [saving];
  }

  #drawTools() {
    const results = this.#shown?.results;
    const station = api.stationAddress(results && { matter: results.matter, brief: results.brief });
    /** @param {string} label @param {string} title @param {() => unknown} click */
    const tool = (label, title, click) => h("button", { type: "button", class: "link", title, click }, label);
    fill(
      this.#tools,
      can.comment() &&
        tool("Remove comments", "Remove all of Quoteproof's comments, and nobody else's", () => this.remove(false)),
      this.#shown &&
        tool("Save copy", "Save a copy of the brief with the comments in it", this.#copyOffers(this.#shown)[0].run),
      tool("Review station", "Open the review station in your browser", () => openOutside(station)),
    );
    this.#footer.textContent =
      results?.disclaimer ?? "Quoteproof runs on this computer. It adds comments, and never changes your text.";
  }

  /** @param {string} invitation */
  #dropZone(invitation) {
    return dropZone(invitation, this.suffixes, (files) => this.add(files));
  }

  /** @param {boolean} busy */
  #setBusy(busy) {
    this.#check.hidden = this.setup.controls.disabled = busy;
    document.body.classList.toggle("busy", busy);
  }
}
