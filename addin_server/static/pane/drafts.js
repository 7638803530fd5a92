/** Shows what changed since the last draft, and asks when it is unsure which brief this is a draft of. */

import { counted, h } from "../shared/dom.js";

/** @import {Results} from "../shared/types.js" */

/**
 * Returns the question, the sentence on what changed, and the decisions that lapsed in their makers' words.
 * @param {Results} results @param {(same: boolean) => unknown} answer
 */
export function draftView({ question, changes_text: changed, lapse_texts: lapses, changes }, answer) {
  /** @param {string} label @param {boolean} same */
  const button = (label, same) => h("button", { type: "button", click: () => answer(same) }, label);
  const lapsed = (changes?.lapsed ?? []).map(({ was }, at) => h("li", {}, h("b", {}, was), " ", lapses[at]));
  const matter = question?.folder.split(/[\\/]/).at(-1);
  return [
    question &&
      h(
        "div",
        { class: "notice tone-note" },
        h("p", {}, `Is this a draft of ${question.brief} in “${matter}”? ${question.why}`),
        h("div", { class: "row" }, button("Yes, keep its decisions", true), button("No", false)),
      ),
    (changed || lapsed.length > 0) &&
      h(
        "div",
        { class: "changes" },
        h("p", {}, changed),
        lapsed.length > 0 &&
          h("details", {}, h("summary", {}, counted(lapsed.length, "lapsed decision")), h("ul", {}, ...lapsed)),
      ),
  ];
}
