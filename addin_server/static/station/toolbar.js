/** The header's controls, and the notices under it. */

import * as api from "../shared/api.js";
import { h } from "../shared/dom.js";
import { attempt, say } from "./dialogs.js";

/** @import {Session} from "./session.js" */

const SWITCHES = /** @type {const} */ ([
  ["only_problems", "Comment only on problems"],
  ["support", "Advise on whether sources support their points (downloads a model the first time)"],
  ["online", "Look citations up online (sends citations, never the brief)"],
]);

/** @param {string} title @param {() => HTMLElement[]} entries  Made each time that it opens. */
function menu(title, entries) {
  const list = h("div", { class: "entries" });
  const summary = h("summary", { click: () => list.replaceChildren(...entries()) }, title);
  const element = h("details", { class: "menu" }, summary, list);
  element.addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    element.open = false;
    summary.focus();
  });
  return element;
}

/** @param {EventTarget | null} [clicked]  The menu that holds this stays open. */
export function closeMenus(clicked) {
  for (const each of document.querySelectorAll("details.menu[open]")) {
    if (!(clicked instanceof Node && each.contains(clicked))) each.removeAttribute("open");
  }
}

/** @param {Session} session */
export function briefTools(session) {
  const stem = session.brief.replace(/(\.checked)?\.\w+$/, "");
  /** @param {string} title @param {string} name @param {(check: string) => Promise<Blob>} fetch */
  const download = (title, name, fetch) => {
    const click = async () => {
      closeMenus();
      say(`Preparing ${name}`);
      api.save(await fetch(session.results?.check ?? ""), name);
      say(`${name} is in your downloads.`);
    };
    return h("button", { type: "button", disabled: !session.results, click: () => attempt(click) }, title);
  };
  const options = () =>
    SWITCHES.map(([name, title]) => {
      const checked = session.switches[name] ?? (name === "online" && session.matter?.online);
      const box = h("input", { type: "checkbox", checked, change: () => (session.switches[name] = box.checked) });
      return h("label", {}, box, title);
    });
  return [
    menu("Download", () => [
      download("Commented copy", `${stem}.checked.${session.brief.split(".").at(-1)}`, api.commentedCopy),
      download("Report", `${stem}.report.html`, (check) => api.report(check, false)),
      download("Report with page pictures", `${stem}.report.html`, (check) => api.report(check, true)),
    ]),
    menu("Options", () => [...options(), h("p", { class: "muted small" }, "These apply from the next check.")]),
    h(
      "button",
      { type: "button", "aria-keyshortcuts": "c", click: () => attempt(() => session.recheck()) },
      "Check again",
    ),
  ];
}

/** @param {string} tone @param {import("../shared/dom.js").Child[]} children */
export const banner = (tone, ...children) =>
  h("div", { class: `banner tone-${tone}`, role: tone === "error" ? "alert" : "status" }, ...children);

/** Kept between reports of progress, so that Cancel stays under the pointer. */
export class ProgressView {
  #stage = h("span", {});
  #bar = h("progress", { "aria-label": "Progress" });
  #check = "";

  element = h(
    "div",
    { class: "banner tone-note working" },
    this.#stage,
    this.#bar,
    h("button", { type: "button", click: () => attempt(() => api.cancel(this.#check)) }, "Cancel"),
  );

  /** @param {import("../shared/types.js").Check} check */
  show({ id, stage, done, total }) {
    this.#check = id;
    this.#stage.textContent = total ? `${stage}: ${done} of ${total}` : stage;
    if (total) this.#bar.value = done / total;
    else this.#bar.removeAttribute("value");
    return this.element;
  }
}
