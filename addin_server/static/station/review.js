/** Draws the review screen: the list of results, one of them in full, and its source page. */

import { actions } from "../proof/index.js";
import * as api from "../shared/api.js";
import { fill, h } from "../shared/dom.js";
import { PageView } from "../shared/pages.js";
import { showItem } from "../shared/passages.js";
import { detailView } from "./detail.js";
import { action, ask, attempt, say } from "./dialogs.js";
import { listView } from "./list.js";

/** @import {Action, Item, Results} from "../shared/types.js" */
/** @import {Context} from "./extension.js" */
/** @typedef {{key: string, does: string, run: () => unknown}} Key */

const QUESTIONS = {
  dismissed: { title: "Dismiss this result", label: "Why does it not apply?", confirm: "Dismiss" },
  noted: { title: "Add a note", label: "It goes into the comment on these words.", confirm: "Add note" },
};

/** @param {Item} item */
const seen = ({ heading, title, before, text, after, lines, location }) =>
  JSON.stringify([heading, title, before, text, after, lines, location]);

export class Review {
  #list = h("nav", { class: "list", "aria-label": "Results" });
  #detail = h("article", { class: "detail", tabindex: 0, "aria-label": "Result", "aria-live": "polite" });
  #decide = h("div", { class: "decide" });
  #pages = new PageView();
  /** @type {Item[]} */
  #items = [];
  /** @type {Results["disputed"]} */
  #disputed = [];
  #at = 0;
  #check = "";
  /** Decisions are sent one after another, in the order of the keys. @type {Promise<unknown>} */
  #queue = Promise.resolve();
  /** These results have a decision on its way. @type {{subject: string, settles: boolean}[]} */
  #waiting = [];
  #drawn = "";
  #context;
  #decided;

  element = h(
    "div",
    { class: "review" },
    this.#list,
    h("div", { class: "middle" }, this.#detail, this.#decide),
    this.#pages.element,
  );

  /** @type {Key[]} */
  keys = [
    { key: "n", does: "Next undecided problem", run: () => this.#nextProblem(1) },
    { key: "p", does: "Previous undecided problem", run: () => this.#nextProblem(-1) },
    { key: "j", does: "Next result", run: () => this.#move(this.#at + 1) },
    { key: "k", does: "Previous result", run: () => this.#move(this.#at - 1) },
    { key: "a", does: "Accept: you agree with the result", run: () => this.#record("accepted") },
    { key: "d", does: "Dismiss, with a reason", run: () => this.#record("dismissed") },
    { key: "m", does: "Make a note", run: () => this.#record("noted") },
    { key: "u", does: "Undo the decision and your own notes", run: () => this.#withdraw() },
    { key: "]", does: "Next source page", run: () => this.#pages.turn(1) },
    { key: "[", does: "Previous source page", run: () => this.#pages.turn(-1) },
    { key: "h", does: "Back to the passage", run: () => this.#pages.home() },
    { key: "z", does: "Zoom the page", run: () => this.#pages.zoom() },
    { key: "s", does: "Next passage of the source", run: () => this.#nextPassage() },
    ...actions.flatMap(({ key, title, applies, run }) =>
      key
        ? [{ key, does: title, run: () => this.#item && applies(this.#item) && run(this.#item, this.#context()) }]
        : [],
    ),
  ];

  /** @param {() => Context} context @param {(results: Results) => Promise<void>} decided */
  constructor(context, decided) {
    this.#context = context;
    this.#decided = decided;
  }

  /** @returns {Item | undefined} */
  get #item() {
    return this.#items[this.#at];
  }

  /** @param {Item} item */
  #isOpen(item) {
    const last = this.#waiting.filter(({ subject }) => subject === item.subject).at(-1);
    return item.group === "problems" && (last ? !last.settles : item.state === "open");
  }

  /**
   * A later check numbers its results afresh, so the reader's place is kept by the words.
   * @param {Results} results @param {boolean} arriving  The screen has just been put on the page.
   */
  show(results, arriving) {
    const was = this.#item;
    const alike = results.items.filter((item) => item.kind === was?.kind && item.text === was.text);
    const twins = alike.filter((item) => item.before === was?.before && item.after === was.after);
    const same = twins.find((item) => item.subject === was?.subject) ?? twins[0] ?? alike[0];
    const at = same ? results.items.indexOf(same) : results.items.findIndex((item) => this.#isOpen(item));
    [this.#items, this.#check, this.#disputed] = [results.items, results.check, results.disputed];
    this.#at = Math.max(0, Math.min(at, results.items.length - 1));
    const inList = this.#list.contains(document.activeElement);
    fill(this.#list, ...listView(results, (to) => this.#move(to)));
    this.#draw(inList, arriving || !same);
  }

  /** @param {string} subject */
  select(subject) {
    this.#move(this.#items.findIndex((item) => item.subject === subject));
  }

  /** @param {number} at */
  #move(at) {
    if (!this.#items[at]) return;
    this.#at = at;
    this.#draw(this.#list.contains(document.activeElement), true);
    this.#detail.scrollTo(0, 0);
  }

  /** @param {1 | -1} step */
  #nextProblem(step) {
    const count = this.#items.length;
    const at = this.#items
      .map((_, n) => (this.#at + step * (n + 1) + count) % count)
      .find((each) => this.#isOpen(this.#items[each]));
    if (at === undefined) say("No problem is waiting for a decision.");
    else if (at === this.#at) say("This is the only problem that is waiting for a decision.");
    else this.#move(at);
  }

  #nextPassage() {
    const buttons = [...this.#detail.querySelectorAll("button")].filter((each) => each.matches(".qp-passage:enabled"));
    const shown = buttons.findIndex((each) => each.getAttribute("aria-pressed") === "true");
    buttons[(shown + 1) % buttons.length]?.click();
  }

  /** @param {boolean} focusList @param {boolean} reveal  Without it, the list stays where the reader scrolled it. */
  #draw(focusList, reveal) {
    const item = this.#item;
    for (const [at, entry] of this.#list.querySelectorAll("button").entries()) {
      entry.setAttribute("aria-current", String(at === this.#at));
      entry.tabIndex = at === this.#at ? 0 : -1;
      if (at === this.#at && reveal) entry.scrollIntoView({ block: "nearest" });
      if (at === this.#at && focusList) entry.focus({ preventScroll: true });
    }
    if (!item) {
      fill(
        this.#detail,
        h("h2", {}, "Nothing to review"),
        h("p", {}, "No quotation or citation was found in this brief."),
      );
      fill(this.#decide);
      this.#drawn = "";
      this.#pages.clear("");
      return;
    }
    // A decision leaves the result's own text as it is, with its Why open and its page turned.
    const asked = this.#disputed.filter(({ subject }) => subject === item.subject).map(({ text }) => text);
    const drawing = JSON.stringify([this.#check, asked, { ...item, decision: null, state: "", decide_again: false }]);
    if (drawing !== this.#drawn) {
      this.#drawn = drawing;
      fill(this.#detail, ...detailView(this.#check, item, this.#pages, asked), this.#added(item));
      this.#picture(item);
    }
    this.#drawActions(item);
  }

  /** Returns the buttons that other screens add to a result. @param {Item} item */
  #added(item) {
    const buttons = actions
      .filter(({ applies }) => applies(item))
      .map(({ title, run }) => action(title, () => run(item, this.#context()), { class: "link" }));
    return h("div", { class: "row" }, ...buttons);
  }

  /** @param {Item} item */
  #drawActions(item) {
    /** @param {string} title @param {string | undefined} key @param {() => unknown} run */
    const button = (title, key, run) =>
      h(
        "button",
        { type: "button", "aria-keyshortcuts": key, click: () => attempt(run) },
        title,
        key && h("kbd", { "aria-hidden": "true" }, key),
      );
    const focused = [...this.#decide.querySelectorAll("button")].find((each) => each === document.activeElement);
    const buttons = [
      button("Accept", "a", () => this.#record("accepted")),
      button("Dismiss", "d", () => this.#record("dismissed")),
      button("Note", "m", () => this.#record("noted")),
      button("Next problem", "n", () => this.#nextProblem(1)),
    ];
    buttons[3].className = "primary";
    const decision =
      item.decision &&
      h(
        "p",
        { class: "decision" },
        h("span", {}, item.decision.text),
        button("Undo", "u", () => this.#withdraw()),
      );
    fill(this.#decide, decision, h("div", { class: "row" }, ...buttons));
    if (focused) (buttons.find((each) => each.textContent === focused.textContent) ?? buttons[0]).focus();
  }

  /** @param {Item} item */
  async #picture(item) {
    if (!item.has_pages) {
      const sourceless = item.kind === "notice" || !item.title;
      this.#pages.clear(sourceless ? "No source belongs to this." : "There is no source page to show. Drop its file anywhere on this page.");
      return;
    }
    await showItem(this.#check, item, this.#pages);
    const next = this.#items[this.#at + 1];
    if (item === this.#item && next?.has_pages) api.pages(this.#check, next.subject).catch(() => {}); // so that it is drawn already
  }

  /** @param {Action} action */
  async #record(action) {
    const [item, check, who] = [this.#item, this.#check, this.#context().reviewer];
    if (!item) return;
    const save = (reason = "") => {
      // While the reason was being typed, a later check may have given the same result a new name.
      const now = this.#item;
      const [within, { subject }] = now && seen(now) === seen(item) ? [this.#check, now] : [check, item];
      const settles = action !== "noted" || !this.#isOpen(item);
      return this.#save(subject, settles, () => api.decide(within, subject, { action, reason, who }));
    };
    await (action === "accepted" ? save() : ask(QUESTIONS[action], save));
  }

  async #withdraw() {
    const [item, check, who] = [this.#item, this.#check, this.#context().reviewer];
    if (item && (item.decision || this.#waiting.some(({ subject }) => subject === item.subject)))
      await this.#save(item.subject, false, () => api.withdraw(check, item.subject, who));
  }

  /**
   * Sends a decision after those before it. The reader moves on meanwhile, as if it were saved.
   * @param {string} subject @param {boolean} settles @param {() => Promise<Results>} send
   */
  #save(subject, settles, send) {
    this.#waiting.push({ subject, settles });
    const saved = this.#queue.then(async () => this.#decided(await send())).finally(() => this.#waiting.shift());
    this.#queue = saved.catch(() => {});
    return saved;
  }
}
