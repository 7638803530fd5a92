/** Removes our comments from the open document, which takes Word alone. */

import { afterRemoving } from "./reports.js";
import * as ours from "./word/ours.js";

/** @import {Activity, Offer} from "./activity.js" */

/**
 * Removes those that hold nobody else's words, and offers the ways to be rid of the rest.
 * @param {Activity} activity @param {Offer} [cleanCopy] @param {boolean} [answeredToo]
 * @returns {Promise<unknown>}
 */
export function removeComments(activity, cleanCopy, answeredToo = false) {
  return activity.run("Removing comments", async () => {
    const all = { label: "Delete their words too", run: () => removeComments(activity, cleanCopy, true) };
    activity.say(...afterRemoving(await ours.remove({ answeredToo }), all, cleanCopy));
  });
}
