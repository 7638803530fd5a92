/** One brief on show: its latest check, and the last results that a check of it gave. */

import * as api from "../shared/api.js";

/** @import {Check, Matter, Results, Switches} from "../shared/types.js" */

export class Session {
  /** @type {Matter | null} */
  matter = null;
  /** @type {Check | null} */
  check = null;
  /** @type {Results | null} */
  results = null;
  /** @type {Switches} */
  switches = {};
  /** The source table was changed after the check on show. */
  outdated = false;
  #changed;
  #turn = 0;
  #following = 0;

  /** @param {string} id @param {string} brief @param {() => void} changed */
  constructor(id, brief, changed) {
    this.id = id;
    this.brief = brief;
    this.#changed = changed;
  }

  get working() {
    return this.check?.state === "queued" || this.check?.state === "running";
  }

  /** Takes up a check that the watcher or the pane began. When the server knows of none, it begins one. */
  async refresh() {
    const turn = this.#turn;
    const matter = await api.matter(this.id);
    if (turn !== this.#turn || this.#following) return;
    this.matter = matter;
    const latest = matter.briefs.find(({ name }) => name === this.brief)?.check;
    if (!latest) {
      this.check = null;
      await this.recheck();
    } else if (
      latest.id !== this.check?.id ||
      this.working ||
      (latest.state === "done" && latest.id !== this.results?.check)
    ) {
      await this.recheck(latest);
    }
  }

  /** @param {Check} [begun]  A check to follow, in place of a new one. */
  async recheck(begun) {
    const turn = ++this.#turn;
    this.#following++;
    try {
      begun ??= await (this.check
        ? api.checkAgain(this.check.id, this.switches)
        : api.startCheck(this.id, this.brief, this.switches));
      this.switches = { ...begun.switches, online: begun.switches.online ?? undefined };
      const ended = await api.follow(begun, (check) => {
        if (turn !== this.#turn) return;
        this.check = check;
        this.#changed();
      });
      const results = ended.state === "done" ? await api.results(ended.id) : null;
      if (turn !== this.#turn) return;
      this.check = ended;
      this.outdated &&= !results;
      this.results = results ?? this.results;
      this.#changed();
    } finally {
      this.#following--;
    }
  }

  /** @param {Results} [results]  An answer to a decision. It may be for a check that has since been replaced. */
  async reload(results) {
    const check = this.results?.check;
    if (!check) return;
    if (results?.check !== check) results = await api.results(check);
    if (check === this.results?.check) this.results = results;
    this.#changed();
  }
}
