/** Says where a copy of the brief was saved, and offers the ways to it that work in this Word. */

import * as api from "../shared/api.js";
import { counted } from "../shared/dom.js";
import { until } from "./activity.js";
import { openBeside } from "./word/file.js";
import { can } from "./word/host.js";

/** @import {Check, Saved} from "../shared/types.js" */
/** @import {Activity, Notice} from "./activity.js" */

/** @type {Notice} */
export const REBUILT = {
  tone: "warning",
  text: "Word gave only the text, so that copy may lack its headers and settings. Read it, but file your own.",
};

/**
 * Returns the notice for a commented copy.
 * @param {Saved & {check: Check}} saved @param {Activity} activity
 * @returns {Notice}
 */
export function commentedNotice({ name, path, check }, activity) {
  /** @param {string} label @param {(copy: Blob) => unknown} use */
  const offer = (label, use) => {
    const task = async (/** @type {AbortSignal} */ signal) => use(await until(signal, api.commentedCopy(check.id)));
    return { label, run: () => activity.run("Fetching the copy", task, { keepNotices: true, stoppable: true }) };
  };
  const offers = [
    can.openDocuments() && offer("Open it in Word", openBeside),
    can.download() && offer("Download it", (copy) => api.save(copy, name)),
  ];
  return { tone: "ok", text: `Saved the commented copy as ${path}`, offers: offers.filter((each) => each !== false) };
}

/**
 * Returns the notices for a clean copy.
 * @param {Saved & {remaining: number}} saved
 * @returns {Notice[]}
 */
export function cleanNotices({ path, remaining }) {
  /** @type {Notice} */
  const saved = { tone: "ok", text: `Saved a clean copy as ${path}` };
  const text = `It keeps ${counted(remaining, "comment")} with other people's words. Look at them before filing.`;
  return remaining ? [saved, { tone: "note", text }] : [saved];
}
