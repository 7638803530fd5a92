/** Shows what the pane is doing, and what it has to say about it. */

import { ApiError, STOPPED } from "../shared/api.js";
import { fill, h } from "../shared/dom.js";

/** @typedef {{label: string, run: () => unknown}} Offer */
/** @typedef {{tone: "ok" | "note" | "warning" | "error", text: string, offers?: Offer[]}} Notice */

const UNCHANGED = "Stopped. The document is as it was.";

export class Activity {
  #stage = h("span", { role: "status" });
  #count = h("span", { class: "muted" });
  #bar = h("progress", { "aria-label": "Progress" });
  #stop = h("button", { type: "button", click: () => this.#control?.abort() }, "Stop");
  #working = h("div", { class: "working", hidden: true }, h("p", {}, this.#stage, this.#count), this.#bar, this.#stop);
  #notices = h("div", { class: "notices", "aria-live": "polite" });
  /** @type {AbortController | null} */
  #control = null;
  /** @type {Promise<unknown>} */
  #last = Promise.resolve();

  elements = [this.#working, this.#notices];

  /** @param {(busy: boolean) => void} onBusy */
  constructor(onBusy) {
    this.onBusy = onBusy;
  }

  /**
   * Runs one task at a time, in the order asked, since two must never write comments at once. A failure is shown.
   * @param {string} stage @param {(signal: AbortSignal) => Promise<unknown>} task
   * @param {{stoppable?: boolean, keepNotices?: boolean}} [options]
   */
  run(stage, task, { stoppable = false, keepNotices = false } = {}) {
    return (this.#last = this.#last.then(async () => {
      const focused = /** @type {HTMLElement | null} */ (document.activeElement);
      this.#control = new AbortController();
      if (!keepNotices) this.clear();
      this.#working.hidden = false;
      this.#stop.hidden = !stoppable;
      this.onBusy(true);
      this.progress(stage);
      if (stoppable) this.#stop.focus();
      try {
        await task(this.#control.signal);
      } catch (error) {
        const stopped = error instanceof ApiError && error.status === STOPPED;
        this.say(stopped ? { tone: "note", text: UNCHANGED } : { tone: "error", text: explained(error) });
      }
      const unmoved = [this.#stop, document.body, focused].some((each) => each === document.activeElement);
      this.#working.hidden = true;
      this.onBusy(false);
      // Never while the lawyer is typing in the document.
      if (unmoved && document.hasFocus()) focused?.focus({ preventScroll: true });
    }));
  }

  /** Resolves when the tasks that were asked for have ended. */
  get idle() {
    return this.#last;
  }

  /** Takes the notices away. */
  clear() {
    fill(this.#notices);
  }

  /** Shows progress. Only a new stage is announced, not each step of it. @param {string} stage */
  progress(stage, done = 0, total = 0) {
    if (this.#stage.textContent !== stage) this.#stage.textContent = stage;
    this.#count.textContent = total ? `${done} of ${total}` : "";
    if (total) Object.assign(this.#bar, { max: total, value: done });
    else this.#bar.removeAttribute("value");
  }

  /** @param {Notice[]} notices */
  say(...notices) {
    for (const { tone, text, offers = [] } of notices) {
      const buttons = offers.map(({ label, run }) => h("button", { type: "button", click: run }, label));
      const row = buttons.length > 0 && h("div", { class: "row" }, ...buttons);
      this.#notices.append(
        h("div", { class: `notice tone-${tone}`, role: tone === "error" && "alert" }, h("p", {}, text), row),
      );
    }
    if (notices.length) this.#notices.scrollIntoView({ block: "nearest" });
  }
}

/**
 * Waits for the server until Stop is pressed, since a server that hangs would never answer a request to cancel.
 * @template T
 * @param {AbortSignal} signal @param {Promise<T>} answer
 * @returns {Promise<T>}
 */
export function until(signal, answer) {
  return new Promise((resolve, reject) => {
    const stop = () => reject(new ApiError(UNCHANGED, STOPPED));
    if (signal.aborted) stop();
    signal.addEventListener("abort", stop);
    answer.then(resolve, reject).finally(() => signal.removeEventListener("abort", stop));
  });
}

/** Returns how to start the server on this computer. On the web, only the browser knows the system. */
export function howToStart() {
  const { platform } = Office.context;
  const online = platform === Office.PlatformType.OfficeOnline;
  return (online ? navigator.userAgent.includes("Windows") : platform === Office.PlatformType.PC)
    ? "Open Quoteproof from the Start menu"
    : "Run “quoteproof station” in a terminal";
}

/** Returns a failure's cause and the next step. @param {unknown} error */
export function explained(error) {
  if (error instanceof ApiError && error.status === 0)
    return `Quoteproof is not answering on this computer. ${howToStart()}, then try again.`;
  if (error instanceof OfficeExtension.Error) {
    return `Word refused (${error.code}). Close any dialog, leave Protected View or reading mode, and try again.`;
  }
  return error instanceof Error ? error.message : String(error);
}
