/** Puts the pane together, and does what each of its buttons asks. */

import * as api from "../shared/api.js";
import { fill, h } from "../shared/dom.js";
import { addFile, inventory, refusalNotice } from "../shared/files.js";
import { Activity, explained, until } from "./activity.js";
import { Belonging } from "./belonging.js";
import { REBUILT, cleanNotices, commentedNotice } from "./copies.js";
import { detailView } from "./detail.js";
import { draftView } from "./drafts.js";
import { acceptDrops, dropZone } from "./dropped.js";
import { FileList, intakeText } from "./files.js";
import { List } from "./list.js";
import { missingView } from "./missing.js";
import { removeComments } from "./removal.js";
import { NO_COMMENTS, NOT_SELECTED, NOTHING_COMPARED, REMARKS, afterCommenting } from "./reports.js";
import { Setup } from "./setup.js";
import { annotate } from "./word/annotate.js";
import { Checked } from "./word/checked.js";
import { documentBytes, documentName } from "./word/file.js";
import { can, openOutside, refusal } from "./word/host.js";
import * as ours from "./word/ours.js";
import { select } from "./word/select.js";
import { snapshot } from "./word/story.js";

/** @import {Dropped} from "../shared/files.js" */
/** @import {Check, Item, Matter, Results, Status} from "../shared/types.js" */
/** @import {Outcome} from "./word/annotate.js" */
/** @typedef {{results: Results, checked: Checked, placements: Outcome["placements"]}} Shown */

/** These statuses refuse one file, and leave the rest of a drop to be tried. */
const REFUSED = [400, 413];
/** Only a quotation that was compared with its source gets one of these headings. */
const COMPARED = /^(?:QUOTE|WRONG PIN|OMISSION|BRACKET|NOT THE COURT)\b/;
const NO_FILES = { files: [], removed: [] };
const READING = "Reading the document";

export class Pane {
  #activity = new Activity((busy) => this.#setBusy(busy));
  #check = h("button", { type: "button", class: "primary", click: () => this.check() }, "Check");
  #caveat = h("p", { class: "notice tone-warning caveat", role: "status" });
  #drafts = h("div", { class: "drafts" });
  #missing = h("div", {});
  #list = new List([this.#drafts, this.#missing], (item) => this.#open(item));
  /** @type {import("./files.js").Change} */
  #change = (change) =>
    this.#run("Changing the matter", async (signal) => {
      this.#activity.say(await until(signal, change()));
      await this.#useFiles(signal);
    });
  #files = new FileList(this.#change);
  #tools = h("div", { class: "tools" });
  #footer = h("footer", {});
  #saveCopy = { label: "Save the copy", run: () => this.saveCopy() };
  /** @type {Shown | null} */
  #shown = null;

  /** @param {Status} status @param {Matter[]} matters */
  constructor(status, matters) {
    this.suffixes = status.source_suffixes;
    const files = [this.#dropZone("Drop the opinions here"), this.#files.element];
    this.setup = new Setup(matters, files, () => (this.#activity.clear(), this.#forget()));
    this.belonging = new Belonging(this.setup, this.#activity);
    this.elements = [
      h("h1", { class: "unseen" }, "Quoteproof"),
      this.setup.element,
      this.#check,
      this.#caveat,
      ...this.#activity.elements,
      this.#tools,
      this.#list.element,
      this.#footer,
    ];
    this.#forget();
    acceptDrops((files) => this.add(files));
    // Whoever asks for something next will hear that the server is down.
    addEventListener("focus", () => this.#refresh().catch(() => {}));
  }

  /** Checks the document as it stands, and comments on it. @returns {Promise<unknown>} */
  check() {
    return this.#run(READING, (signal) => this.#checkNow(signal));
  }

  /** Adds files to the matter. @param {Dropped[]} files @returns {Promise<unknown>} */
  async add(files) {
    if (!files.length) return undefined;
    return this.#run("Adding sources", async (signal) => {
      const matter = await this.belonging.matter(signal, () => this.add(files));
      if (!matter) return;
      const added = [];
      const refused = [];
      try {
        for (const [at, dropped] of files.entries()) {
          this.#activity.progress("Adding sources", at, files.length);
          try {
            added.push(await until(signal, addFile(matter, dropped, { source: true })));
          } catch (error) {
            if (!(error instanceof api.ApiError && REFUSED.includes(error.status))) throw error;
            refused.push({ name: dropped.file.name, message: error.message });
          }
        }
      } finally {
        if (added.length) this.#activity.say({ tone: "ok", text: intakeText(added) });
        if (refused.length) this.#activity.say({ tone: "error", text: refusalNotice(refused) });
      }
      if (added.length) await this.#useFiles(signal);
    });
  }

  /** Saves a commented copy of the document as it is now, which takes a new check. @returns {Promise<unknown>} */
  saveCopy() {
    return this.#run("Making the commented copy", async (signal) => {
      const [texts, { bytes, rebuilt }] = [await snapshot(), await documentBytes()];
      const matter = await this.belonging.matter(signal, () => this.saveCopy(), bytes);
      if (!matter) return;
      const saved = await until(signal, api.saveCommented(matter, documentName(), bytes, this.setup.switches));
      this.#activity.say(commentedNotice(saved, this.#activity), ...(rebuilt ? [REBUILT] : []));
      await this.#show(await until(signal, api.results(saved.check.id)), texts, signal);
    });
  }

  /** Saves a copy without our comments, and with everyone else's words. @returns {Promise<unknown>} */
  saveClean() {
    return this.#run("Making the clean copy", async (signal) => {
      const { bytes, rebuilt } = await documentBytes();
      const matter = await this.belonging.matter(signal, () => this.saveClean(), bytes);
      if (!matter) return;
      const saved = await until(signal, api.saveClean(matter, documentName(), bytes));
      this.#activity.say(...cleanNotices(saved), ...(rebuilt ? [REBUILT] : []));
    });
  }

  /** Removes our comments. */
  remove() {
    this.#shown?.placements.clear();
    return removeComments(this.#activity, { label: "Save a clean copy", run: () => this.saveClean() });
  }

  /** Disputes a result. @param {Shown} shown @param {Item} item @param {import("./detail.js").Disputing} form */
  dispute({ results, checked }, { subject }, form) {
    return this.#run("Checking it again", async (signal) => {
      const route = api.route("checks", results.check, "items", subject, "dispute");
      /** @type {{message: string, check: Check | null}} `check` is null when the result stands. */
      let answer;
      try {
        answer = await until(signal, api.request("POST", route, { reason: form.reason }));
      } catch (error) {
        return form.failed(explained(error));
      }
      form.logged(answer.message);
      if (!answer.check) return void this.#list.markDisputed(subject);
      this.#activity.say({ tone: "warning", text: answer.message });
      await this.#present(await this.#finish(Promise.resolve(answer.check), signal), checked.snapshot, signal);
    });
  }

  /** Runs a task that Stop can end. @param {string} stage @param {(signal: AbortSignal) => Promise<unknown>} task */
  #run(stage, task) {
    return this.#activity.run(stage, task, { stoppable: true });
  }

  /** @param {AbortSignal} signal */
  async #checkNow(signal) {
    this.#activity.progress(READING);
    const [texts, { bytes }] = [await snapshot(), await documentBytes()];
    const matter = await this.belonging.matter(signal, () => this.check(), bytes);
    if (!matter) return;
    const results = await this.#finish(api.startCheck(matter, documentName(), this.setup.switches, bytes), signal);
    this.setup.checked();
    await this.#present(await until(signal, this.belonging.answered(results)), texts, signal);
  }

  /** Puts a change to the matter's files to use at once, if results are on show. @param {AbortSignal} signal */
  #useFiles(signal) {
    const current = this.#shown && this.#shown.results.matter === this.setup.current?.id;
    return current ? this.#checkNow(signal) : until(signal, this.#refresh());
  }

  /** Follows a check to its results. @param {Promise<Check>} starting @param {AbortSignal} signal */
  async #finish(starting, signal) {
    // Stop does not wait for this, so there is nobody to tell if it fails.
    const cancel = () => starting.then(({ id }) => api.cancel(id)).catch(() => {});
    if (signal.aborted) cancel();
    signal.addEventListener("abort", cancel);
    /** @param {Check} check */
    const show = ({ stage, done, total }) => this.#activity.progress(stage || "Waiting", done, total);
    const check = await until(signal, api.follow(await until(signal, starting), show, signal));
    signal.removeEventListener("abort", cancel);
    if (check.state !== "done") throw new Error(check.error ?? "The check was cancelled elsewhere. Check again.");
    return until(signal, api.results(check.id));
  }

  /** Lists the results. @param {Results} results @param {Checked["snapshot"]} texts @param {AbortSignal} signal */
  async #show(results, texts, signal) {
    const { check } = results;
    const [pull, files] = await until(signal, Promise.all([api.pullList(check), this.#refresh(results)]));
    /** @type {Shown} */
    const shown = (this.#shown = { results, checked: new Checked(results.paragraphs, texts), placements: new Map() });
    /** @param {boolean} same */
    const answer = (same) =>
      this.#run("Recording the answer", async (signal) => {
        await until(signal, api.answerDraft(check, same));
        await this.#present(await until(signal, api.results(check)), texts, signal);
      });
    this.#activity.say(...results.warnings.map((text) => /** @type {const} */ ({ tone: "warning", text })));
    this.#list.show(results);
    fill(this.#drafts, ...draftView(results, answer));
    fill(this.#missing, missingView(results, pull, files, this.#dropZone("Drop them here"), this.#change));
    this.#drawFrame();
    return shown;
  }

  /**
   * Lists the results, then brings the comments into line with them, unless that would trade findings for nothing.
   * @param {Results} results @param {Checked["snapshot"]} texts @param {AbortSignal} signal
   */
  async #present(results, texts, signal) {
    const shown = await this.#show(results, texts, signal);
    if (!can.comment()) return this.#activity.say({ tone: "note", text: NO_COMMENTS, offers: [this.#saveCopy] });
    if (!(await wouldLoseFindings(results))) return this.#comment(shown, signal);
    const replace = () => this.#run("Adding comments", (signal) => this.#comment(shown, signal));
    const offers = [
      { label: "Choose the matter", run: () => this.setup.open() },
      { label: "Replace the comments", run: replace },
    ];
    this.#activity.say({ tone: "warning", text: NOTHING_COMPARED, offers });
  }

  /** @param {Shown} shown @param {AbortSignal} signal */
  async #comment(shown, signal) {
    const { comments } = shown.results;
    /** @param {number} done */
    const onProgress = (done) => this.#activity.progress("Adding comments", done, comments.length);
    onProgress(0);
    const outcome = await annotate(comments, shown.checked, { signal, onProgress });
    shown.placements = outcome.placements;
    for (const [subject, placement] of outcome.placements) if (placement === "edited") this.#list.markEdited(subject);
    this.#activity.say(...afterCommenting(outcome, comments.length, [this.#saveCopy]));
  }

  /** Reads the matters again, and returns the chosen one's files. @param {Results} [results] */
  async #refresh(results = this.#shown?.results) {
    await this.setup.refresh();
    return this.#listFiles(results);
  }

  /** Shows and returns the chosen matter's files, with what a check of it made of them. @param {Results} [results] */
  async #listFiles(results) {
    const matter = this.setup.current?.id;
    const held = matter && (await inventory(matter, results?.matter === matter ? results.check : undefined));
    if (matter === this.setup.current?.id) this.#files.show(matter ?? "", held || NO_FILES);
    return held ? held.files : [];
  }

  /** Clears what was shown of another matter. */
  #forget() {
    this.#shown = null;
    this.#list.element.hidden = true;
    this.#files.show("", NO_FILES);
    this.#drawFrame();
    this.#listFiles().catch((error) => this.#activity.say({ tone: "error", text: explained(error) }));
  }

  /** @param {Item} item */
  #open(item) {
    const shown = /** @type {Shown} */ (this.#shown);
    const remark = select(shown.checked, item.place).then((selection) => {
      if (selection === "refused") return NOT_SELECTED;
      if (selection !== "selected" && shown === this.#shown) this.#list.markEdited(item.subject);
      return REMARKS[selection] ?? REMARKS[shown.placements.get(item.subject) ?? "words"] ?? "";
    }, explained);
    return detailView(shown.results, item, remark, (form) => this.dispute(shown, item, form));
  }

  /** Draws what stands around the list: the caveat, the tools and the disclaimer. */
  #drawFrame() {
    const results = this.#shown?.results;
    const station = api.stationAddress(results && { matter: results.matter, brief: results.brief });
    /** @param {string} label @param {string} title @param {() => unknown} click */
    const tool = (label, title, click) => h("button", { type: "button", class: "link", title, click }, label);
    fill(
      this.#tools,
      can.comment() &&
        tool("Remove comments", "Remove all of Quoteproof's comments, and nobody else's", () => this.remove()),
      results && tool("Save copy", "Save the brief as it is now, with the comments in it", this.#saveCopy.run),
      tool("Review station", "Open the review station in your browser", () => openOutside(station)),
    );
    fill(this.#caveat, results?.little_compared).hidden = !results?.little_compared;
    this.#check.textContent = results ? "Check again" : "Check";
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

/**
 * Says whether a check found no source for any quotation, though the document has the comments of one that did.
 * @param {Results} results
 */
async function wouldLoseFindings({ items, missing_sources: missing }) {
  if (!missing.length || items.some(({ kind, has_pages }) => kind === "quotation" && has_pages)) return false;
  // If Word will not list its comments, it is when they are written that this is reported.
  const earlier = await ours.list().catch((error) => (refusal(error), []));
  return earlier.some(({ text }) => COMPARED.test(text));
}
