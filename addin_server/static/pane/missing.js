/** The sources that the check lacked or could not read. */

import { counted, h } from "../shared/dom.js";

/** @import {Results} from "../shared/types.js" */

/** More than this start folded, so that the problems are still in sight. */
const SHOWN_OPEN = 3;

/** @param {Results} results @param {HTMLElement} dropZone */
export function missingView({ missing_sources: missing, unread_sources: unread }, dropZone) {
  const rows = [
    ...unread.map(({ path, problem }) => [path, problem]),
    ...missing.map(({ authority, quotations }) => [authority, counted(quotations.length, "quotation")]),
  ];
  const title = [
    missing.length && `${counted(missing.length, "source")} missing`,
    unread.length && `${counted(unread.length, "file")} unreadable`,
  ];
  return (
    rows.length > 0 &&
    h(
      "details",
      { class: "missing", open: rows.length <= SHOWN_OPEN },
      h("summary", {}, title.filter(Boolean).join(", ")),
      h("ul", {}, ...rows.map(([name, about]) => h("li", {}, name, " ", h("span", { class: "muted" }, about)))),
      dropZone,
    )
  );
}
