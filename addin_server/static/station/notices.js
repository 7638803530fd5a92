/** Draws the notices under the header: a check's progress, and all that a reader must know before the results. */

import * as api from "../shared/api.js";
import { h } from "../shared/dom.js";
import { action } from "./dialogs.js";
import { address } from "./session.js";

/** @import {Child} from "../shared/dom.js" */
/** @import {Session} from "./session.js" */

const EARLIER = " The results below are from the check before.";

/** @param {string} tone @param {Child[]} children */
export const banner = (tone, ...children) =>
  h("div", { class: `banner tone-${tone}`, role: tone === "error" ? "alert" : "status" }, ...children);

/** This is kept between reports of progress, so that Cancel stays under the pointer. */
export class ProgressView {
  #stage = h("span", {});
  #bar = h("progress", { "aria-label": "Progress" });

  /** @param {() => unknown} stop */
  constructor(stop) {
    this.element = h("div", { class: "banner tone-note working afloat" }, this.#stage, this.#bar, action("Cancel", stop));
  }

  /** @param {import("../shared/types.js").Check} check */
  show({ stage, done, total }) {
    this.#stage.textContent = total ? `${stage}: ${done} of ${total}` : stage;
    if (total) this.#bar.value = done / total;
    else this.#bar.removeAttribute("value");
  }
}

/**
 * Returns the notices on a brief that has results. How little was compared comes first.
 * @param {Session} session @param {string} tab @param {(tab: string) => void} go
 * @returns {Child[]}
 */
export function briefNotices(session, tab, go) {
  const { results, check, summary, outdated, working } = session;
  if (!results) return [];
  const { little_compared, question, changes_text, warnings } = results;
  const later = session.matter?.briefs.find(({ name }) => name === summary?.later_draft)?.name;
  const again = action("Check again", () => session.recheck());
  const answer = (/** @type {string} */ title, /** @type {boolean} */ same) =>
    action(title, async () => {
      await api.answerDraft(results.check, same);
      await session.reload();
    });
  const reasons = summary?.to_reverify.length ?? 0;
  const more = reasons > 1 && action(`See all ${reasons} reasons`, () => go("signoff"), { class: "link" });
  const reviewing = tab === "";
  return [
    reviewing && little_compared && banner("warning", little_compared, action("Add sources", () => go("sources"), { class: "link" })),
    check?.state === "failed" && banner("error", check.error + EARLIER),
    check?.state === "cancelled" && banner("warning", `The check was cancelled.${EARLIER}`),
    outdated && !working && h("div", { class: "banner tone-note afloat", role: "status" }, "The source table has changed since this check.", again),
    question &&
      banner(
        "warning",
        `Is this a draft of ${question.brief} in ${question.folder.split(/[\\/]/).at(-1)}? ${question.why} If so, its decisions carry over.`,
        answer("Yes, it is a draft", true),
        answer("No, it is another brief", false),
      ),
    later && banner("warning", "This is an earlier draft.", h("a", { href: address(session.id, later) }, `Open ${later}`)),
    reviewing && summary?.state === "needs-reverification" && banner("warning", `The sign-off no longer stands. ${summary.to_reverify[0]}`, more),
    reviewing && changes_text && banner("note", changes_text, action("See what changed", () => go("changes"), { class: "link" })),
    ...warnings.map((warning) => banner("warning", warning)),
  ];
}
