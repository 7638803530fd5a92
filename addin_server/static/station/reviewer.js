/** Keeps the name that acts are recorded under the same in every field that shows it. */

import { recall, remember } from "../shared/api.js";

const KEPT_AS = "quoteproof.reviewer";

/** Returns the name that was last given in this browser. */
export const lastReviewer = () => recall(KEPT_AS);

/** Remembers a name, and puts it in each field on the page that is marked `data-reviewer`. @param {string} name */
export function nameReviewer(name) {
  remember(KEPT_AS, name);
  for (const field of document.querySelectorAll("input[data-reviewer]")) {
    if (field instanceof HTMLInputElement && field.value !== name) field.value = name;
  }
}
