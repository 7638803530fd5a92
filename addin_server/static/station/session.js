/** Keeps one matter on show, and one of its briefs: its latest check, and the last results that a check gave. */

import * as api from "../shared/api.js";

/** @import {Check, Item, Matter, Results, Switches} from "../shared/types.js" */

/** A server that takes longer than this to describe a matter is said not to be answering. */
const PATIENCE_MILLISECONDS = 30_000;
/** Each look at a running check's first problems costs the server a reading of the brief. */
const EARLY_MILLISECONDS = 1000;

/**
 * Holds what a person said when they dropped a file, so that its check does not ask again.
 * @type {Map<string, {of: string, same: boolean}>}
 */
const answers = new Map();

/** @param {string} matter @param {string} brief @param {string} of @param {boolean} same */
export const answered = (matter, brief, of, same) => answers.set(`${matter}/${brief}`, { of, same });

/** Returns the address of a brief, or of a matter's files. @param {string} matter @param {string} [brief] */
export const address = (matter, brief) => `#${new URLSearchParams(brief ? { matter, brief } : { matter })}`;

export class Session {
  /** @type {Matter | null} */
  matter = null;
  /** @type {Check | null} */
  check = null;
  /** @type {Results | null} */
  results = null;
  /** These are the errors that the first check has met so far. They are provisional. @type {Item[]} */
  early = [];
  /** The source table was changed after the check on show. */
  outdated = false;
  #changed;
  #turn = 0;
  #loads = 0;
  #following = 0;
  #revision = "";
  #stopper = new AbortController();
  #stopped = "";
  #peek = { busy: false, at: 0, done: 0 };

  /** @param {string} id @param {string} brief  It is empty when only the matter's files are on show. @param {() => void} changed */
  constructor(id, brief, changed) {
    this.id = id;
    this.brief = brief;
    this.#changed = changed;
  }

  get working() {
    return this.check?.state === "queued" || this.check?.state === "running";
  }

  get summary() {
    return this.matter?.briefs.find(({ name }) => name === this.brief)?.summary;
  }

  get options() {
    return this.check?.switches ?? this.summary?.options;
  }

  /** Takes up a check or a decision that was made elsewhere. When the server knows of no check, it begins one. */
  async refresh() {
    const turn = this.#turn;
    const matter = await this.describe();
    if (turn !== this.#turn || this.#following || !this.brief) return;
    const latest = matter.briefs.find(({ name }) => name === this.brief)?.check;
    if (latest?.id === this.#stopped && latest.state !== "done") return;
    if (!latest) {
      this.check = null;
      await this.recheck();
    } else if (
      latest.id !== this.check?.id ||
      this.working ||
      (latest.state === "done" && latest.id !== this.results?.check)
    ) {
      await this.recheck(latest);
    } else if (matter.revision !== this.#revision) await this.#fetch();
    this.#revision = matter.revision;
  }

  /** Fetches the matter, with its briefs' standing. */
  async describe() {
    this.matter = await api.matter(this.id, AbortSignal.timeout(PATIENCE_MILLISECONDS));
    return this.matter;
  }

  /** @param {Check} [begun]  A check to follow, in place of a new one. @param {Switches} [changes] */
  async recheck(begun, changes = {}) {
    const [turn, { signal }] = [++this.#turn, this.#stopper];
    const switches = { ...this.check?.switches, ...changes, remembered: true };
    this.#following++;
    try {
      begun ??= await (this.check
        ? api.checkAgain(this.check.id, switches)
        : api.startCheck(this.id, this.brief, switches));
      const ended = await api.follow(begun, (check) => turn === this.#turn && this.#progress(check), signal);
      const results = ended.state === "done" ? await this.#answer(await api.results(ended.id)) : null;
      if (turn !== this.#turn) return;
      [this.check, this.early] = [ended, []];
      this.outdated &&= !results;
      this.results = results ?? this.results;
      this.#changed();
      this.#restate();
    } catch (error) {
      if (!signal.aborted) throw error;
    } finally {
      this.#following--;
    }
  }

  /** Stops the check on this page at once, whether or not the server hears of it. */
  stop() {
    if (!this.check || !this.working) return;
    this.#stopper.abort();
    [this.#stopper, this.#stopped] = [new AbortController(), this.check.id];
    [this.check, this.early] = [{ ...this.check, state: "cancelled" }, []];
    this.#turn++;
    this.#changed();
    return api.cancel(this.#stopped);
  }

  /** @param {Results} [results]  An answer to a decision. It may be for a check that has since been replaced. */
  async reload(results) {
    const check = this.results?.check;
    if (!check) return;
    if (results?.check !== check) results = await api.results(check);
    this.#loads++;
    if (check === this.results?.check) this.results = results;
    this.#changed();
    this.#restate();
  }

  /** Brings the brief's standing up to date. A failure is left for the next look to report. */
  #restate() {
    this.describe().then(this.#changed, () => {});
  }

  /** Fetches the results, and keeps the old ones if they are the same, so that nothing is redrawn under the reader. */
  async #fetch() {
    const [shown, loads] = [this.results, this.#loads];
    const results = shown && (await api.results(shown.check));
    if (shown === this.results && loads === this.#loads && JSON.stringify(results) !== JSON.stringify(shown))
      this.results = results;
  }

  /** @param {Results} results */
  async #answer(results) {
    const said = answers.get(`${this.id}/${this.brief}`);
    answers.delete(`${this.id}/${this.brief}`);
    if (!said || results.question?.brief !== said.of) return results;
    await api.answerDraft(results.check, said.same);
    return api.results(results.check);
  }

  /** @param {Check} check */
  #progress(check) {
    this.check = check;
    this.#changed();
    const { busy, at, done } = this.#peek;
    if (this.results || busy || !check.done || check.done === done || Date.now() < at + EARLY_MILLISECONDS) return;
    this.#peek.busy = true;
    api
      .early(check.id)
      .then((items) => {
        if (this.working && this.check?.id === check.id) this.early = items;
        this.#changed();
      })
      .catch(() => {}) // the check itself reports whatever is wrong
      .finally(() => (this.#peek = { busy: false, at: Date.now(), done: check.done }));
  }
}
