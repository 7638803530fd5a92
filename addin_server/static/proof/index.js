/** The station's screens and actions for sign-off, disputes, audits and error rates. */

/** @type {import("../station/extension.js").Screen[]} */
export const screens = [];

/** @type {import("../station/extension.js").ItemAction[]} */
export const actions = [];
