/** Draws the sources screen: what is missing, the files that matched nothing, and which file is which authority. */

import * as api from "../shared/api.js";
import { counted, fill, h } from "../shared/dom.js";
import { inventory } from "../shared/files.js";
import { PageView } from "../shared/pages.js";
import { copyButton } from "../shared/parts.js";
import { action, say, showFile } from "./dialogs.js";
import { dropZone } from "./drops.js";
import { Panel } from "./panel.js";

/** @import {MatterFile, PullList, Results, Row, Table} from "../shared/types.js" */
/** @import {Session} from "./session.js" */
/** @typedef {{table: Table, unmatched: MatterFile[], pull: PullList, missing: Results["missing_sources"], unread: Results["unread_sources"]}} Sources */

/** Rows are listed in this order. @type {Record<string, [title: string, tone: string]>} */
const STATUSES = {
  needs_review: ["Needs review", "warning"],
  provisional: ["Matched", "note"],
  accepted: ["Accepted", "ok"],
  rejected: ["Rejected", "error"],
  no_source_found: ["No source", "unchecked"],
};

/** @extends {Panel<Sources>} */
export class SourcesPanel extends Panel {
  /** This holds what the person has picked in each drop-down, by its label. @type {Map<string, string>} */
  #picked = new Map();
  /** Rows stay where they first stood while they are edited. @type {Map<string, number>} */
  #ranks = new Map();
  #page = new PageView();
  /** This is the unmatched file whose first page is in view. */
  #viewed = "";
  #select;
  #edited;

  /** @param {Session} session @param {(subject: string) => void} select @param {() => void} edited */
  constructor(session, select, edited) {
    super(session);
    this.#select = select;
    this.#edited = edited;
  }

  get #check() {
    return this.session.results?.check ?? "";
  }

  async fetch() {
    const { missing_sources: missing = [], unread_sources: unread = [] } = this.session.results ?? {};
    const [table, { files }, pull] = await Promise.all([
      api.table(this.#check),
      inventory(this.session.id, this.#check),
      api.pullList(this.#check),
    ]);
    const unmatched = files.filter(({ unused, source }) => source && unused === "uncited");
    return { table, unmatched, pull, missing, unread };
  }

  /** @param {Sources} sources */
  draw({ table, unmatched, pull, missing, unread }) {
    const cited = table.rows.filter((row) => row.cited);
    const rows = cited.filter(({ short_for }) => !cited.some(({ authority }) => authority === short_for));
    const wanting = rows.filter(({ status }) => status !== "accepted" && status !== "provisional");
    fill(
      this.element,
      h("h2", {}, "Sources"),
      dropZone("Drop opinions or record documents here", { source: true }),
      ...this.#missing(missing, pull),
      unread.length > 0 && h("h3", {}, "Could not be read"),
      unread.length > 0 && h("ul", {}, ...unread.map(({ path, problem }) => h("li", {}, h("b", {}, path), `: ${problem}`))),
      ...(unmatched.length && wanting.length ? this.#unmatched(unmatched, wanting) : []),
      ...this.#table(rows, table),
    );
  }

  /** @param {Results["missing_sources"]} missing @param {PullList} pull */
  #missing(missing, pull) {
    const count = pull.authorities.length + pull.record.length;
    const most = [...missing].sort((a, b) => b.quotations.length - a.quotations.length);
    const lines = most.map(({ authority, quotations }) =>
      h("li", {}, `${authority} `, action(counted(quotations.length, "quotation"), () => this.#select(quotations[0]), { class: "link" })),
    );
    const said = `It lists ${counted(count, "missing source")}, quoted or only cited, and gives the cases in a form for a batch download.`;
    return [
      (lines.length > 0 || count > 0) && h("h3", {}, lines.length ? "Quoted, but not in the folder" : "Cited, but not in the folder"),
      lines.length > 0 && h("ul", { class: "columns" }, ...lines),
      count > 0 && h("p", { class: "row" }, copyButton("Copy the pull list", pull.text), h("span", { class: "muted" }, said)),
    ];
  }

  /** @param {MatterFile[]} files @param {Row[]} wanting */
  #unmatched(files, wanting) {
    const shown = files.find(({ path }) => path === this.#viewed) ?? files.find(({ offers }) => offers.length) ?? files[0];
    if (shown.path !== this.#viewed) this.#page.showFile(this.session.id, shown.path);
    this.#viewed = shown.path;
    /** @param {string} authority */
    const assign = async (authority) => {
      if (!authority) throw new Error("Choose the authority first.");
      await api.editTable(this.#check, { authority, file: shown.source, status: "accepted" });
      say(`Accepted ${shown.source} for ${authority}.`);
      await this.session.recheck();
    };
    const view = (/** @type {string} */ path) => {
      this.#viewed = path;
      this.#page.showFile(this.session.id, path);
      return this.refresh(true);
    };
    const names = files.map(({ path, source }) =>
      action(source, () => view(path), { "aria-pressed": String(path === shown.path), "aria-label": `Look at ${source}` }),
    );
    const offers = shown.offers.map(({ authority, reason }) =>
      h("li", {}, h("div", {}, authority, h("div", { class: "muted small" }, reason)), action("It is this", () => assign(authority), { "aria-label": `It is ${authority}` })),
    );
    const others = this.#choice(`Authority for ${shown.source}`, "Choose a missing authority", wanting.map(({ authority }) => authority), "");
    const about = h(
      "div",
      {},
      h("div", { class: "row names" }, ...names),
      h("p", {}, shown.reason),
      offers.length > 0 && h("ul", { class: "lines" }, ...offers),
      h("p", { class: "row" }, others, action("Assign", () => assign(others.value))),
    );
    return [h("h3", {}, "Files that matched nothing"), h("div", { class: "unmatched" }, about, this.#page.element)];
  }

  /** @param {Row[]} rows @param {Table} table */
  #table(rows, table) {
    const rank = (/** @type {Row} */ { authority }) => this.#ranks.get(authority) ?? 0;
    for (const { authority, status } of rows) {
      if (!this.#ranks.has(authority)) this.#ranks.set(authority, Object.keys(STATUSES).indexOf(status));
    }
    const firm = rows.filter((row) => row.firm).length;
    const acceptFirm = async () => {
      await api.acceptFirm(this.#check);
      say(`Accepted ${counted(firm, "file")}.`);
      await this.session.recheck();
    };
    const head = h("tr", {}, ...["Authority", "File", "Status", "Your decision"].map((title) => h("th", {}, title)));
    const body = [...rows].sort((a, b) => rank(a) - rank(b)).map((row) => this.#row(row, table));
    const said = "Accept a file to vouch for it, or reject one that is not the authority. This table is the matter's sources.csv.";
    return [
      h("h3", {}, "Which file is which authority"),
      h(
        "p",
        { class: "row spread" },
        h("span", { class: "muted" }, rows.length ? said : "The brief cites no authority."),
        firm > 0 && action(`Accept the ${firm > 1 ? `${firm} firm matches` : "firm match"}`, acceptFirm, { class: "primary" }),
      ),
      rows.length > 0 && h("table", { class: "grid" }, h("thead", {}, head), h("tbody", {}, ...body)),
    ];
  }

  /** @param {Row} row @param {Table} table */
  #row({ authority, file, status, note, firm, clues }, { rows, files, folder }) {
    const shorter = rows.filter((row) => row.cited && row.short_for === authority).map((row) => row.authority);
    const label = `File for ${authority}`;
    const choice = this.#choice(label, "No file", [...(file ? [file] : []), ...files], file);
    /** @param {string} title @param {() => unknown} work */
    const button = (title, work) => {
      const click = () => {
        if (!choice.value) throw new Error("Choose a file first.");
        return work();
      };
      return action(title, click, { "aria-label": `${title} the file for ${authority}` });
    };
    /** @param {string} wanted */
    const decide = async (wanted) => {
      const chosen = choice.value;
      for (const each of [authority, ...shorter]) await api.editTable(this.#check, { authority: each, file: chosen, status: wanted });
      this.#picked.delete(label);
      say(`${STATUSES[wanted][0]} ${chosen} for ${authority}.`);
      this.#edited();
      await this.refresh();
    };
    const [title, tone] = STATUSES[status] ?? [status, "plain"];
    const also = shorter.length ? `Also cited as “${shorter.join("” and “")}”. ` : "";
    const why = also + (note || (status === "provisional" ? clues.slice(0, 2).join(" ") : ""));
    return h(
      "tr",
      {},
      h("td", {}, authority, why && h("div", { class: "muted small" }, why)),
      h("td", {}, choice),
      h("td", {}, h("span", { class: `tag tone-${tone}` }, firm ? "Firm match" : title)),
      h(
        "td",
        { class: "tight" },
        button("View", () => showFile(this.session.id, folder + choice.value)),
        button("Accept", () => decide("accepted")),
        button("Reject", () => decide("rejected")),
      ),
    );
  }

  /**
   * Makes a drop-down that keeps what was picked in it. A pick that is no longer offered becomes none, never another.
   * @param {string} label @param {string} none @param {string[]} values @param {string} usual
   */
  #choice(label, none, values, usual) {
    const picked = this.#picked.get(label) ?? usual;
    const options = ["", ...new Set(values)].map((value) => h("option", { value, selected: value === picked }, value || none));
    const select = h("select", { "aria-label": label, change: () => void this.#picked.set(label, select.value) }, ...options);
    return select;
  }
}
