/** The sources screen: what is missing, and the table that says which file is which authority. */

import * as api from "../shared/api.js";
import { counted, fill, h } from "../shared/dom.js";
import { attempt, say } from "./dialogs.js";
import { dropZone, upload } from "./drops.js";

/** @import {Row, Table} from "../shared/types.js" */
/** @import {Context} from "./extension.js" */

/** @type {Record<string, [title: string, tone: string]>} */
const STATUSES = {
  needs_review: ["Needs review", "warning"],
  provisional: ["Matched", "note"],
  accepted: ["Accepted", "ok"],
  rejected: ["Rejected", "error"],
  no_source_found: ["No source", "unchecked"],
};

/** @param {HTMLElement} container @param {Context} context @param {() => void} edited */
export async function sourcesView(container, { matter, results, recheck, select }, edited) {
  const body = h("tbody", {});

  /** @param {Table} table */
  function draw(table) {
    const focused = document.activeElement?.getAttribute("aria-label");
    const rows = table.rows
      .map((each) => ({ each, rank: ranks.get(each.authority) ?? 0 }))
      .sort((a, b) => a.rank - b.rank);
    fill(body, ...rows.map(({ each }) => row(each, table.files)));
    for (const control of body.querySelectorAll("select, button")) {
      if (control instanceof HTMLElement && control.getAttribute("aria-label") === focused) control.focus();
    }
  }

  /** @param {Row} row @param {string[]} files */
  function row({ authority, file, status, note }, files) {
    const names = ["", ...new Set([...(file ? [file] : []), ...files])];
    const choice = h(
      "select",
      { "aria-label": `File for ${authority}` },
      ...names.map((name) => h("option", { value: name, selected: name === file }, name || "No file")),
    );
    /** @param {string} title @param {string} wanted */
    const button = (title, wanted) => {
      const click = async () => {
        if (!choice.value) throw new Error("Choose a file first.");
        draw(await api.editTable(results.check, { authority, file: choice.value, status: wanted }));
        say(`${STATUSES[wanted][0]} ${choice.value} for ${authority}.`);
        edited();
      };
      return h(
        "button",
        { type: "button", "aria-label": `${title} the file for ${authority}`, click: () => attempt(click) },
        title,
      );
    };
    const [title, tone] = STATUSES[status] ?? [status, "plain"];
    return h(
      "tr",
      {},
      h("td", {}, authority, note && h("div", { class: "muted small" }, note)),
      h("td", {}, choice),
      h("td", {}, h("span", { class: `tag tone-${tone}` }, title)),
      h("td", { class: "tight" }, button("Accept", "accepted"), " ", button("Reject", "rejected")),
    );
  }

  /** @param {File[]} files */
  async function add(files) {
    if ((await upload(matter.id, files, () => false)).added) await recheck();
  }

  const table = await api.table(results.check);
  // Rows that need a look come first, and then stay put while they are edited.
  const ranks = new Map(table.rows.map(({ authority, status }) => [authority, Object.keys(STATUSES).indexOf(status)]));
  draw(table);
  const missing = results.missing_sources.map(({ authority, quotations }) =>
    h(
      "li",
      {},
      `${authority} `,
      h(
        "button",
        { type: "button", class: "link", click: () => select(quotations[0]) },
        counted(quotations.length, "quotation"),
      ),
    ),
  );
  const unread = results.unread_sources.map(({ path, problem }) => h("li", {}, h("b", {}, path), `: ${problem}`));
  const head = h(
    "thead",
    {},
    h("tr", {}, ...["Authority", "File", "Status", "Your decision"].map((title) => h("th", {}, title))),
  );
  fill(
    container,
    h("h2", {}, "Sources"),
    dropZone("Drop opinions or record documents here", add),
    ...(missing.length
      ? [h("h3", {}, "Quoted, but not in the folder"), h("ul", { class: "columns" }, ...missing)]
      : []),
    ...(unread.length ? [h("h3", {}, "Could not be read"), h("ul", {}, ...unread)] : []),
    h("h3", {}, "Which file is which authority"),
    h(
      "p",
      { class: "muted" },
      table.rows.length
        ? "Accept a file to vouch for it, or reject one that is not the authority. This table is the matter's sources.csv."
        : "The brief cites no authority.",
    ),
    table.rows.length > 0 && h("table", { class: "grid" }, head, body),
  );
}
