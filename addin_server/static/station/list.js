/** Draws the list of results, in the server's order, which has the gravest first. */

import { h } from "../shared/dom.js";

/** @import {Item, Results} from "../shared/types.js" */

const GROUPS = {
  problems: "Problems",
  read_first: "Read first",
  unchecked: "Could not be checked",
  confirmed: "Confirmed",
  citations: "Citations",
};
const DECIDED = { accepted: "Accepted", dismissed: "Dismissed", noted: "Noted" };

/** @param {Item} item */
const groupOf = (item) => (item.read_first && item.group !== "problems" ? "read_first" : item.group);

/** @param {Item} item @param {Results["disputed"]} disputed */
function remark({ subject, decision, decide_again, is_new, was }, disputed) {
  if (disputed.some((each) => each.subject === subject)) return h("span", { class: "flag tone-warning" }, "Disputed");
  if (decide_again || (is_new && !decision)) return h("span", { class: "flag" }, decide_again ? "Decide again" : "New");
  if (decision) return h("span", { class: "decided" }, DECIDED[decision.action]);
  return was && h("span", { class: "flag tone-ok" }, "Mended");
}

/** @param {Results} results @param {(at: number) => void} move */
export function listView({ items, counts, coverage, little_compared, disclaimer, disputed }, move) {
  const entries = items.map((item, at) => {
    /** @param {KeyboardEvent} event */
    const keydown = (event) => {
      const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (!step) return;
      event.preventDefault();
      move(at + step);
    };
    // A press chooses it, since a check that ends before the release replaces the button, and no click follows.
    const choose = () => move(at);
    return h(
      "button",
      { type: "button", class: `entry tone-${item.tone}`, tabindex: -1, mousedown: choose, click: choose, keydown },
      h("span", { class: "label" }, item.heading),
      remark(item, disputed),
      h("span", { class: "words" }, item.text),
      h("span", { class: "muted" }, item.kind === "quotation" ? [item.title, item.where].filter(Boolean).join(" · ") : item.whereabouts),
    );
  });
  const groups = Object.entries(GROUPS).flatMap(([group, title]) => {
    const within = entries.filter((_, at) => groupOf(items[at]) === group);
    const left = group === "problems" && counts.undecided < counts.problems;
    const tally = left ? `${counts.undecided} of ${counts.problems} undecided` : `${within.length || "none found"}`;
    return within.length || group === "problems"
      ? [h("section", {}, h("h2", {}, title, " ", h("span", {}, tally)), ...within)]
      : [];
  });
  return [
    !little_compared && h("p", { class: "muted small" }, coverage),
    ...groups,
    h("p", { class: "muted small" }, disclaimer),
  ];
}
