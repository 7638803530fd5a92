/** Draws the header's controls. */

import * as api from "../shared/api.js";
import { h } from "../shared/dom.js";
import { action, attempt, say } from "./dialogs.js";

/** @import {Session} from "./session.js" */

const SWITCHES = /** @type {const} */ ([
  ["only_problems", "Comment only on problems"],
  ["all_comments", "Comment on every quotation of a missing source, not only its first"],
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
      const checked = session.options?.[name] ?? (name === "online" && session.matter?.online);
      const change = () => attempt(() => session.recheck(undefined, { [name]: box.checked }));
      const box = h("input", { type: "checkbox", checked, change });
      return h("label", {}, box, title);
    });
  function binder() {
    const [whole, verdicts] = [h("input", { type: "checkbox" }), h("input", { type: "checkbox" })];
    const make = (/** @type {string} */ check) => api.binder(check, { whole: whole.checked, verdicts: verdicts.checked });
    return [
      download("Binder of cited pages", `${stem}.binder.pdf`, make),
      h("label", { class: "under" }, whole, "With each source whole"),
      h("label", { class: "under" }, verdicts, "With findings and reviewers' notes (not for a court)"),
    ];
  }
  return [
    menu("Download", () => [
      download("Commented copy", `${stem}.checked.${session.brief.split(".").at(-1)}`, api.commentedCopy),
      download("Report", `${stem}.report.html`, (check) => api.report(check, false)),
      download("Report with page pictures", `${stem}.report.html`, (check) => api.report(check, true)),
      ...binder(),
    ]),
    menu("Options", () => [
      ...options(),
      h("p", { class: "muted small" }, "A change checks the brief again, and is kept for its later drafts."),
    ]),
    action("Check again", () => session.recheck(), { "aria-keyshortcuts": "c" }),
  ];
}
