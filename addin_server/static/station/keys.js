/** Runs the station's single-key commands. */

import { attempt } from "./dialogs.js";

/** Only these keys, which move and decide nothing, repeat when they are held down. */
const REPEATING = "jknp[]";

/** @param {() => import("./review.js").Key[]} keys  Returns the keys that apply at the moment. */
export function takeKeys(keys) {
  document.addEventListener("keydown", (event) => {
    const typing = event.target instanceof Element && event.target.closest("input:not([type=file]), select, textarea");
    const chord = (event.ctrlKey || event.altKey) && /^\w$/.test(event.key); // some layouts need Alt for [ and ]
    if (typing || chord || event.metaKey || document.querySelector("dialog[open]")) return;
    const pressed = keys().find(({ key }) => key === event.key.toLowerCase());
    if (!pressed || (event.repeat && !REPEATING.includes(pressed.key))) return;
    event.preventDefault();
    attempt(pressed.run);
  });
}
