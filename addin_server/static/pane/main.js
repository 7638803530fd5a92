/** Starts the pane once both Word and the server answer, and says which of them does not. */

import * as api from "../shared/api.js";
import { fill, h } from "../shared/dom.js";
import { Activity, howToStart } from "./activity.js";
import { Pane } from "./pane.js";
import { removeComments } from "./removal.js";
import { followTheme } from "./theme.js";
import { can } from "./word/host.js";

/** @import {Child} from "../shared/dom.js" */

const RETRY_MILLISECONDS = 3000;
const root = /** @type {HTMLElement} */ (document.getElementById("pane"));

/** @param {string} title @param {Child[]} children */
function gate(title, ...children) {
  const icon = h("img", { src: "/icons/icon-80.png", alt: "", width: 48, height: 48 });
  fill(root, h("div", { class: "gate" }, icon, h("h1", { tabindex: -1 }, title), ...children));
  root.querySelector("h1")?.focus();
}

/** This is shared by the screens that wait for the server, so that no two tasks write comments at once. */
const activity = new Activity((busy) => document.body.classList.toggle("busy", busy));

/** Returns the one tool that needs no server, since a brief must be cleaned before filing whatever else fails. */
function removalTool() {
  const click = () => removeComments(activity);
  const button = h("button", { type: "button", class: "link", click }, "Remove comments");
  return can.comment() && h("div", { class: "offline" }, h("div", { class: "tools" }, button), ...activity.elements);
}

/** @param {string} title @param {string} why */
function waitForServer(title, why) {
  if (!root.querySelector(".gate") || root.querySelector("h1")?.textContent === title) return;
  gate(title, h("p", {}, why), h("button", { click: () => connect() }, "Try again"), removalTool());
}

/** @param {string} title @param {string} why */
function withoutWord(title, why) {
  gate(
    title,
    h("p", {}, why),
    h("a", { class: "button", href: api.stationAddress(), target: "_blank" }, "Open the review station"),
  );
}

/** @param {boolean} refused  Whether an address has just been tried. */
function askForAddress(refused) {
  const address = h("input", { id: "address", type: "text", required: true, autocomplete: "off", spellcheck: "false" });
  /** @param {Event} event */
  const submit = (event) => {
    event.preventDefault();
    api.connect(address.value);
    connect(true);
  };
  gate(
    "Connect to Quoteproof",
    h("p", {}, "Briefs are private, so this pane needs the key to your copy of Quoteproof."),
    h(
      "form",
      { submit },
      h("label", { for: "address" }, "Paste the address that ", h("code", {}, "quoteproof serve"), " prints"),
      address,
      refused &&
        h(
          "p",
          { class: "fault", role: "alert" },
          "That address was not accepted. Copy all of it, with the part after “token=”.",
        ),
      h("button", { class: "primary" }, "Connect"),
    ),
    removalTool(),
  );
}

/** @type {ReturnType<typeof setTimeout> | undefined} */
let retry;

/** @param {boolean} [typed] */
async function connect(typed = false) {
  clearTimeout(retry);
  const slow = "It has not answered yet. This pane will connect by itself when it does.";
  const patience = setTimeout(() => waitForServer("Waiting for Quoteproof", slow), RETRY_MILLISECONDS);
  try {
    const [status, matters] = await Promise.all([api.status(), api.matters()]);
    clearTimeout(retry);
    await activity.idle;
    if (root.querySelector(".gate")) fill(root, ...new Pane(status, matters).elements);
  } catch (error) {
    if (!(error instanceof api.ApiError)) throw error;
    if (error.status === 401) return askForAddress(typed);
    retry = setTimeout(connect, RETRY_MILLISECONDS);
    if (error.status) waitForServer("Quoteproof cannot start", error.message);
    else waitForServer("Quoteproof is not running", `${howToStart()}, and this pane will connect by itself.`);
  } finally {
    clearTimeout(patience);
  }
}

followTheme();
if (typeof Office === "undefined") {
  withoutWord(
    "Word's add-in library did not load",
    "Word fetches it from Microsoft, so the pane needs an internet connection to open. The review station does not.",
  );
} else if ((await Office.onReady()).host !== Office.HostType.Word) {
  withoutWord(
    "This page belongs in Word",
    "In Word, choose Home, then Check Quotes. In a browser, use the review station.",
  );
} else {
  followTheme();
  await connect();
}
