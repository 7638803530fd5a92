/** Draws what stands in for a screen while there is no token, no server or no finished check. */

import * as api from "../shared/api.js";
import { differenceView } from "../shared/difference.js";
import { h } from "../shared/dom.js";
import { action } from "./dialogs.js";

/** @import {Item} from "../shared/types.js" */
/** @import {Session} from "./session.js" */

const PRIVATE =
  "Briefs are private, so this page needs the address that Quoteproof printed when it started. The task pane in Word can also open the station.";
const PROVISIONAL =
  "These are provisional: a source that is still being read may clear any of them. You can decide on them when the check ends.";

/** @param {string} title @param {import("../shared/dom.js").Child[]} children */
const card = (title, ...children) => h("div", { class: "sheet narrow" }, h("h2", {}, title), ...children);

/** @param {() => unknown} connected */
export function connectView(connected) {
  const input = h("input", { type: "password", autocomplete: "off", required: true });
  /** @param {SubmitEvent} event */
  const submit = (event) => {
    event.preventDefault();
    api.connect(input.value);
    connected();
  };
  const button = h("div", { class: "row end" }, h("button", { class: "primary" }, "Connect"));
  return card("Connect to Quoteproof", h("p", {}, PRIVATE), h("form", { submit }, h("label", {}, "Paste the address", input), button));
}

/** @param {api.ApiError} trouble */
export function troubleView({ status, message }) {
  const way = status
    ? h("a", { href: "#" }, "All matters")
    : h("p", { class: "muted" }, "This page will carry on by itself when it is back.");
  return card(status ? "This cannot be shown" : "Waiting for Quoteproof", h("p", { role: "alert" }, message), way);
}

/** @param {Session} session */
export function withoutResults(session) {
  const { check, brief, early } = session;
  const again = action("Try again", () => session.recheck(), { class: "primary" });
  if (check?.state === "failed") return card("This brief could not be checked", h("p", { role: "alert" }, check.error), again);
  if (check?.state === "cancelled")
    return card("The check was cancelled", h("p", {}, "Sources that were already read will not be read again."), again);
  if (!early.length)
    return card(`Checking ${brief}`, h("p", { class: "muted" }, "Each source is read once. Later checks are much quicker."));
  const heading = h("h2", {}, "Possible problems so far");
  return h("div", { class: "sheet early" }, heading, h("p", { class: "muted" }, PROVISIONAL), ...early.map(provisional));
}

/** @param {Item} item */
const provisional = (item) =>
  h(
    "section",
    {},
    h("h3", {}, h("span", { class: "tag tone-plain" }, `Provisional: ${item.heading}`), " ", item.title),
    h("p", { class: "muted" }, item.whereabouts),
    differenceView(item),
  );
