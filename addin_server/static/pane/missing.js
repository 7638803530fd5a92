/** Shows the sources that the check lacked or could not read, and the ways to supply them. */

import * as api from "../shared/api.js";
import { counted, h } from "../shared/dom.js";
import { PageView } from "../shared/pages.js";
import { copyButton } from "../shared/parts.js";
import { shortName } from "./files.js";

/** @import {MatterFile, PullList, Results} from "../shared/types.js" */
/** @import {Change} from "./files.js" */

/** The panel starts folded with more rows than this, or with any problem, so that the results are in sight. */
const SHOWN_OPEN = 3;

/**
 * Returns the panel, or false when nothing is lacking.
 * @param {Results} results @param {PullList} pull @param {MatterFile[]} files
 * @param {HTMLElement} dropZone @param {Change} change
 */
export function missingView(results, pull, files, dropZone, change) {
  const { missing_sources: missing, unread_sources: unread } = results;
  const rows = [
    ...unread.map(({ path, problem }) => [path, problem]),
    ...missing.map(({ authority, quotations }) => [authority, counted(quotations.length, "quotation")]),
  ];
  const unquoted = [...pull.authorities, ...pull.record].filter(({ quotations }) => !quotations).length;
  const title = [
    missing.length && `${counted(missing.length, "source")} missing`,
    unread.length && `${counted(unread.length, "file")} unreadable`,
  ];
  const spare = files.filter(({ source, role, unused, offers }) => {
    const unmatched = role === "unused" && unused === "uncited" && missing.length > 0;
    return source && (unmatched || offers.length > 0);
  });
  spare.sort((one, other) => other.offers.length - one.offers.length);
  const cited = `${counted(unquoted, "source")} cited without a quotation ${unquoted === 1 ? "is" : "are"} not here`;
  const open = rows.length > 0 && rows.length + spare.length <= SHOWN_OPEN && !results.counts.problems;
  return (
    rows.length + unquoted > 0 &&
    h(
      "details",
      { class: "missing", open },
      h("summary", {}, title.filter(Boolean).join(", ") || cited),
      h("ul", {}, ...rows.map(([name, about]) => h("li", {}, name, " ", h("span", { class: "muted" }, about)))),
      rows.length > 0 && unquoted > 0 && h("p", { class: "muted" }, `Also, ${cited}.`),
      missing.length + unquoted > 0 && copyButton("Copy the pull list", pull.text),
      ...spare.map((file) => spareView(results, file, change)),
      dropZone,
    )
  );
}

/**
 * Returns a file that matched no citation, which opens on its first page and the authorities that it could be.
 * @param {Results} results @param {MatterFile} file @param {Change} change
 */
function spareView({ check, matter, missing_sources: missing }, { path, source, offers }, change) {
  const authorities = [...new Set([...offers, ...missing].map(({ authority }) => authority))];
  const select = h("select", {}, ...authorities.map((value) => h("option", { value }, value)));
  const click = () =>
    change(async () => {
      await api.editTable(check, { authority: select.value, file: source, status: "accepted" });
      return { tone: "ok", text: `${shortName(path)} is now taken as ${select.value}.` };
    });
  const page = new PageView();
  const guess = offers.length ? `It may be ${offers[0].authority}` : "It matched no citation";
  const view = h(
    "details",
    { class: "spare", toggle: () => view.open && page.showFile(matter, path) },
    h("summary", {}, h("span", {}, shortName(path), " ", h("span", { class: "muted" }, guess))),
    h(
      "div",
      { class: "file" },
      page.element,
      h("label", {}, "This file is", select),
      h("div", { class: "row" }, h("button", { type: "button", click }, "Use this file")),
    ),
  );
  return view;
}
