/** Shows the results the gravest first, under their counts and filters. One row at a time is open. */

import { counted, fill, h } from "../shared/dom.js";

/** @import {Group, Item, Results} from "../shared/types.js" */

/** @param {Group} group */
const within = (group) => (/** @type {Item} */ item) => item.group === group;

/** @type {Record<string, (item: Item) => boolean>} */
const FILTERS = {
  All: () => true,
  Problems: within("problems"),
  Changed: (item) => item.is_new || item.decide_again || item.was !== "",
  "Read first": (item) => item.read_first,
  "Not checked": within("unchecked"),
  Confirmed: within("confirmed"),
  Citations: within("citations"),
};
/** A shorter list needs no search box. */
const SEARCHED_FROM = 12;

/** @param {string} text */
const searchable = (text) => text.toLowerCase().replace(/[‘’]/g, "'").replace(/\s+/g, " ").trim();

export class List {
  #headline = h("h2", { "aria-live": "polite" });
  #filters = h("div", { class: "filters", role: "group", "aria-label": "Show" });
  #search = h("input", {
    type: "search",
    placeholder: "Find a case or words",
    "aria-label": "Find in the results",
    input: () => this.#filter(),
  });
  #rows = h("ul", { class: "items", "aria-label": "Results", keydown: (event) => this.#move(event) });
  #none = h("p", { class: "none", role: "status" });
  #group = "All";
  /** @type {Map<string, {item: Item, row: HTMLElement, button: HTMLElement, flag: HTMLElement}>} */
  #entries = new Map();
  #open = "";

  /** @param {HTMLElement[]} panels  They stand above the rows. @param {(item: Item) => HTMLElement} detail */
  constructor(panels, detail) {
    this.detail = detail;
    this.element = h(
      "section",
      { class: "results", hidden: true },
      this.#headline,
      ...panels,
      this.#filters,
      this.#search,
      this.#rows,
      this.#none,
    );
  }

  /** @param {Results} results */
  show({ items, counts, disputed }) {
    this.element.hidden = false;
    this.#open = "";
    this.#entries = new Map(items.map((item) => [item.subject, this.#entry(item)]));
    for (const { subject } of disputed) this.markDisputed(subject);
    fill(this.#rows, ...[...this.#entries.values()].map(({ row }) => row));
    fill(this.#headline, ...headline(items, counts));

    const size = (/** @type {string} */ group) => items.filter(FILTERS[group]).length;
    if (!size(this.#group)) this.#group = "All";
    const chips = Object.keys(FILTERS)
      .filter(size)
      .map((group) => {
        const click = () => ((this.#group = group), this.#filter());
        const count = h("span", {}, String(size(group)));
        return h("button", { type: "button", "data-group": group, click }, group, " ", count);
      });
    fill(this.#filters, ...chips);
    this.#filters.hidden = chips.length < 3;
    this.#search.hidden = items.length < SEARCHED_FROM;
    this.#search.value = "";
    this.#filter();
  }

  /** Marks a row whose verdict is about words that are no longer the document's. @param {string} subject */
  markEdited(subject) {
    const entry = this.#entries.get(subject);
    if (entry) fill(entry.flag, "Edited since the check");
    entry?.row.classList.add("edited");
  }

  /** Marks a row that waits for a person's ruling. @param {string} subject */
  markDisputed(subject) {
    const entry = this.#entries.get(subject);
    if (entry && !entry.row.classList.contains("edited")) fill(entry.flag, standing(entry.item, true));
  }

  /** Opens a row, or closes the open one. @param {string} subject */
  toggle(subject) {
    const [was, next] = [
      this.#entries.get(this.#open),
      subject === this.#open ? undefined : this.#entries.get(subject),
    ];
    was?.button.setAttribute("aria-expanded", "false");
    was?.button.nextElementSibling?.remove();
    this.#open = next ? subject : "";
    if (!next) return;
    if (next.row.hidden) {
      [this.#group, this.#search.value] = ["All", ""];
      this.#filter();
    }
    next.button.setAttribute("aria-expanded", "true");
    next.button.focus({ preventScroll: true });
    next.row.append(this.detail(next.item));
    next.row.scrollIntoView({ block: "start" });
  }

  /** @param {Item} item */
  #entry(item) {
    const flag = h("span", { class: "flag" }, standing(item));
    const also = item.kind === "citation" ? [item.existence?.heading, item.support?.heading] : [];
    const unsaid = also.filter((heading) => heading && !item.heading.includes(heading)).join(" · ");
    const button = h(
      "button",
      { type: "button", "aria-expanded": "false", click: () => this.toggle(item.subject) },
      h("span", { class: "verdict" }, h("b", {}, item.heading), " ", flag),
      " ",
      item.kind !== "citation" && h("span", { class: "title" }, [item.title, item.where].filter(Boolean).join(" · ")),
      " ",
      h("span", { class: "words" }, item.kind === "quotation" ? `“${item.text}”` : item.text),
      unsaid && h("span", { class: "also" }, ` ${unsaid}`),
    );
    return { item, button, flag, row: h("li", { class: `tone-${item.tone}`, "data-subject": item.subject }, button) };
  }

  #filter() {
    const sought = searchable(this.#search.value);
    for (const { item, row } of this.#entries.values()) {
      const inGroup = FILTERS[this.#group](item);
      row.hidden = !inGroup || !searchable(`${item.heading} ${item.title} ${item.text}`).includes(sought);
    }
    for (const chip of this.#filters.querySelectorAll("button"))
      chip.setAttribute("aria-pressed", String(chip.dataset.group === this.#group));
    this.#none.textContent = this.#entries.size && !this.#shown.length ? "Nothing here matches." : "";
  }

  get #shown() {
    return [...this.#entries.values()].filter(({ row }) => !row.hidden).map(({ button }) => button);
  }

  /** @param {KeyboardEvent} event */
  #move(event) {
    const buttons = this.#shown;
    const at = buttons.findIndex((button) => button === event.target);
    const to = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: buttons.length - 1 }[event.key];
    if (event.key === "Escape" && this.#open) {
      this.#entries.get(this.#open)?.button.focus();
      this.toggle(this.#open);
    } else if (at >= 0 && to !== undefined) {
      event.preventDefault();
      buttons[to]?.focus();
    }
  }
}

/** Returns what people or the last draft add to a verdict. @param {Item} item */
function standing({ decision, decide_again, is_new, was, read_first }, disputed = false) {
  const changed = [decide_again && "decide again", is_new && "new", was && "mended"];
  return [disputed && "disputed", decision?.action, ...changed, read_first && "read first"].filter(Boolean).join(" · ");
}

/**
 * Returns the counts. "No problems" is never said alone while anything went unchecked.
 * @param {Item[]} items @param {Results["counts"]} counts
 */
function headline(items, { problems, undecided, unchecked, confirmed }) {
  const quoted = items.some(({ kind }) => kind === "quotation");
  const lead = problems
    ? counted(problems, "problem")
    : unchecked
      ? `${unchecked} could not be checked`
      : quoted
        ? "No problems found"
        : "No quotations found";
  const rest = [
    problems > undecided && `${problems - undecided} decided`,
    problems && unchecked && `${unchecked} could not be checked`,
    quoted && `${confirmed} confirmed`,
  ];
  return [h("b", {}, lead), " ", h("span", {}, rest.filter(Boolean).join(" · "))];
}
