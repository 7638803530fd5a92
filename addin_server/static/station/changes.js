/** Draws what changed since the last draft: new problems, mended ones, and decisions that no longer apply. */

import { line, section } from "../proof/parts.js";
import * as api from "../shared/api.js";
import { fill, h } from "../shared/dom.js";
import { action, pick } from "./dialogs.js";

/** @import {Lapse, Mended} from "../shared/types.js" */
/** @import {Context} from "./extension.js" */

/** @param {HTMLElement} container @param {Context} context */
export function changesView(container, { results, select, reload }) {
  const { changes, changes_text, lapse_texts, items, brief, check } = results;
  if (!changes) return;
  const show = (/** @type {string} */ subject) =>
    items.some((item) => item.subject === subject) && action("Show", () => select(subject));
  const mended = (/** @type {Mended} */ { was, outcome, subject }) => line(`Was ${was}`, outcome, show(subject));
  const lapses = (/** @type {(lapse: Lapse) => boolean} */ wanted) =>
    changes.lapsed.flatMap((each, at) => (wanted(each) ? [line(`Was ${each.was}`, lapse_texts[at], show(each.subject))] : []));
  const sections = {
    "New problems": items
      .filter(({ is_new }) => is_new)
      .map((item) => line([item.heading, item.title].filter(Boolean).join(": "), item.text, show(item.subject))),
    "Decisions to make again": lapses((each) => each.decide_again),
    Mended: changes.mended.map(mended),
    "Taken out, or no longer checked": changes.gone.map(mended),
    "Decisions that no longer apply": lapses((each) => !each.decide_again),
  };
  async function part() {
    const text = `${brief} will keep only the decisions that were made on it. This cannot be undone.`;
    if ((await pick(`Part it from ${changes?.earlier}?`, text, ["Part them"])) === null) return;
    await api.answerDraft(check, false);
    await reload();
  }
  fill(
    container,
    h("h2", {}, `Draft ${changes.number}`),
    h("p", {}, changes_text),
    ...Object.entries(sections).map(([title, lines]) => lines.length > 0 && section(title, lines)),
    changes.earlier && changes.earlier !== brief && h("p", {}, action(`This is not a draft of ${changes.earlier}`, part, { class: "link" })),
  );
}
