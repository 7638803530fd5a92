/** The review screen: the list of results, one of them in full, and its source page. */

import { actions } from "../proof/index.js";
import * as api from "../shared/api.js";
import { fill, h } from "../shared/dom.js";
import { PageView } from "../shared/pages.js";
import { detailView } from "./detail.js";
import { ask, attempt, say } from "./dialogs.js";

/** @import {Action, Item, Results} from "../shared/types.js" */
/** @import {Context} from "./extension.js" */
/** @typedef {{key: string, does: string, run: () => unknown}} Key */

const GROUPS = {
  problems: "Problems",
  unchecked: "Could not be checked",
  confirmed: "Confirmed",
  citations: "Citations",
};
const DECIDED = { accepted: "Accepted", dismissed: "Dismissed", noted: "Noted" };
const QUESTIONS = {
  dismissed: { title: "Dismiss this result", label: "Why does it not apply?", confirm: "Dismiss" },
  noted: { title: "Add a note", label: "It goes into the comment on these words.", confirm: "Add note" },
};

/** @param {Item} item */
const isOpen = (item) => item.group === "problems" && (!item.decision || item.decision.action === "noted");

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
  #at = 0;
  #check = "";
  /** @type {number | undefined} */
  #passage;
  #pictured = "";
  #saving = false;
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
    { key: "u", does: "Undo the decision and notes", run: () => this.#withdraw() },
    { key: "]", does: "Next source page", run: () => this.#pages.turn(1) },
    { key: "[", does: "Previous source page", run: () => this.#pages.turn(-1) },
    { key: "h", does: "Back to the passage", run: () => this.#pages.home() },
    { key: "z", does: "Zoom the page", run: () => this.#pages.zoom() },
    { key: "s", does: "Next supporting passage", run: () => this.#nextPassage() },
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

  /** A later check numbers its results afresh, so the reader's place is kept by the words. @param {Results} results */
  show(results) {
    const was = this.#item;
    const alike = results.items.filter((item) => item.kind === was?.kind && item.text === was.text);
    const same = alike.find((item) => item.subject === was?.subject) ?? alike[0];
    const at = same ? results.items.indexOf(same) : was ? this.#at : results.items.findIndex(isOpen);
    [this.#items, this.#check] = [results.items, results.check];
    this.#at = Math.max(0, Math.min(at, results.items.length - 1));
    const inList = this.#list.contains(document.activeElement);
    this.#drawList(results);
    this.#draw(inList);
  }

  /** @param {string} subject */
  select(subject) {
    this.#move(this.#items.findIndex((item) => item.subject === subject));
  }

  /** @param {number} at */
  #move(at) {
    if (!this.#items[at]) return;
    this.#at = at;
    this.#draw(this.#list.contains(document.activeElement));
    this.#detail.scrollTo(0, 0);
  }

  /** @param {1 | -1} step */
  #nextProblem(step) {
    const count = this.#items.length;
    const at = this.#items
      .map((_, n) => (this.#at + step * (n + 1) + count) % count)
      .find((each) => isOpen(this.#items[each]));
    if (at === undefined) say("No problem is waiting for a decision.");
    else if (at === this.#at) say("This is the only problem that is waiting for a decision.");
    else this.#move(at);
  }

  #nextPassage() {
    const count = this.#item?.support?.passages.length;
    if (count) this.#picture(((this.#passage ?? -1) + 1) % count);
  }

  /** @param {Results} results */
  #drawList({ counts, disclaimer }) {
    /** @param {KeyboardEvent} event */
    const keydown = (event) => {
      const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (!step) return;
      event.preventDefault();
      this.#move(this.#at + step);
    };
    const entries = this.#items.map((item, at) =>
      h(
        "button",
        { type: "button", class: `entry tone-${item.tone}`, tabindex: -1, click: () => this.#move(at), keydown },
        h("span", { class: "label" }, item.heading),
        item.decision && h("span", { class: "decided" }, DECIDED[item.decision.action]),
        h("span", { class: "words" }, item.text),
        item.kind === "quotation" &&
          h("span", { class: "muted" }, [item.title, item.where].filter(Boolean).join(" · ")),
      ),
    );
    const groups = Object.entries(GROUPS).flatMap(([group, title]) => {
      const within = entries.filter((_, at) => this.#items[at].group === group);
      const left = group === "problems" && counts.undecided < counts.problems;
      const tally = left ? `${counts.undecided} of ${counts.problems} undecided` : `${within.length || "none found"}`;
      return within.length || group === "problems"
        ? [h("section", {}, h("h2", {}, title, " ", h("span", {}, tally)), ...within)]
        : [];
    });
    fill(this.#list, ...groups, h("p", { class: "muted small" }, disclaimer));
  }

  /** @param {boolean} focusList */
  #draw(focusList) {
    const item = this.#item;
    for (const [at, entry] of this.#list.querySelectorAll("button").entries()) {
      entry.setAttribute("aria-current", String(at === this.#at));
      entry.tabIndex = at === this.#at ? 0 : -1;
      if (at === this.#at) entry.scrollIntoView({ block: "nearest" });
      if (at === this.#at && focusList) entry.focus();
    }
    if (!item) {
      fill(
        this.#detail,
        h("h2", {}, "Nothing to review"),
        h("p", {}, "No quotation or citation was found in this brief."),
      );
      fill(this.#decide);
      this.#pages.clear("");
      return;
    }
    fill(this.#detail, ...detailView(item, (passage) => this.#picture(passage)));
    this.#drawActions(item);
    const stays = this.#pictured.startsWith(`${this.#check} ${item.subject} `);
    this.#picture(stays ? this.#passage : item.support?.passages.length ? 0 : undefined);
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
    const added = actions
      .filter(({ applies }) => applies(item))
      .map(({ title, key, run }) => button(title, key, () => run(item, this.#context())));
    for (const each of added) each.className = "link";
    this.#detail.append(h("div", { class: "row" }, ...added));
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

  /** @param {number} [passage] */
  #picture(passage) {
    const item = this.#item;
    this.#passage = passage;
    for (const [at, button] of this.#detail.querySelectorAll(".passage").entries())
      button.setAttribute("aria-pressed", String(at === passage));
    const wanted = `${this.#check} ${item?.subject} ${passage}`;
    if (!item || wanted === this.#pictured) return;
    this.#pictured = wanted;
    if (!item.has_pages) {
      this.#pages.clear(
        item.kind === "notice" || !item.title
          ? "No source belongs to this."
          : "There is no source page to show. Sources are added under Sources.",
      );
      return;
    }
    this.#pages.show(this.#check, item.subject, passage).then(() => {
      const next = this.#items[this.#at + 1];
      if (wanted === this.#pictured && next?.has_pages) api.pages(this.#check, next.subject).catch(() => {}); // so that it is drawn already
    });
  }

  /** @param {Action} action */
  async #record(action) {
    const [item, check, who] = [this.#item, this.#check, this.#context().reviewer];
    if (!item) return;
    const save = (reason = "") => {
      // While the reason was being typed, a later check may have given the same result a new name.
      const now = this.#item;
      const [within, { subject }] = now && seen(now) === seen(item) ? [this.#check, now] : [check, item];
      return this.#save(() => api.decide(within, subject, { action, reason, who }));
    };
    await (action === "accepted" ? save() : ask(QUESTIONS[action], save));
  }

  async #withdraw() {
    const item = this.#item;
    if (item?.decision) await this.#save(() => api.withdraw(this.#check, item.subject, this.#context().reviewer));
  }

  /** @param {() => Promise<Results>} send */
  async #save(send) {
    if (this.#saving) throw new Error("The last decision is still being saved. Try again.");
    this.#saving = true;
    try {
      await this.#decided(await send());
    } finally {
      this.#saving = false;
    }
  }
}
