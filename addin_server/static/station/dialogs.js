/** Shows questions, short messages, notices that stay, and the list of keys. */

import { save } from "../shared/api.js";
import { fill, h } from "../shared/dom.js";
import { fetchFile } from "../shared/files.js";
import { PageView } from "../shared/pages.js";

/** @import {Question} from "./extension.js" */

const SHOWN_MILLISECONDS = 6000;
let hiding = 0;

/** @param {string} id */
export const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} message */
export function say(message) {
  clearTimeout(hiding);
  fill(part("toast"), h("p", {}, message));
  hiding = setTimeout(() => fill(part("toast")), SHOWN_MILLISECONDS + 40 * message.length);
}

/** Shows a notice that stays until it is closed or replaced. @param {string} message  An empty one clears it. */
export function warn(message) {
  const close = h("button", { type: "button", click: () => warn("") }, "Close");
  fill(part("kept"), message && h("div", { class: "banner tone-warning", role: "alert" }, h("span", {}, message), close));
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/**
 * Runs something that a person asked for, and tells them if it fails.
 * @param {() => unknown} work
 */
export async function attempt(work) {
  try {
    await work();
  } catch (error) {
    say(messageOf(error));
  }
}

/**
 * Makes a button that says why when its work fails.
 * @param {string} title @param {() => unknown} work @param {Record<string, string | boolean | undefined>} [attributes]
 */
export const action = (title, work, attributes = {}) =>
  h("button", { type: "button", ...attributes, click: () => attempt(work) }, title);

/** @param {string} title @param {HTMLElement} content */
function open(title, content) {
  const dialog = h("dialog", { "aria-label": title, close: () => dialog.remove() }, h("h2", {}, title), content);
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * @param {Question} question
 * @param {(answer: string) => unknown} [use]  The question stays open if this fails, so nothing typed is lost.
 * @returns {Promise<string | null>}  Null when the person cancels.
 */
export function ask({ title, label, confirm, optional, value }, use) {
  return new Promise((resolve) => {
    const input = h("input", { type: "text", maxlength: 2000, autocomplete: "off", value });
    const problem = h("p", { class: "problem", role: "alert" });
    const button = h("button", { class: "primary" }, confirm);
    /** @param {SubmitEvent} event */
    async function submit(event) {
      event.preventDefault();
      const answer = input.value.trim();
      button.disabled = true;
      try {
        if (!answer && !optional) throw new Error("Write a few words first.");
        await use?.(answer);
        resolve(answer);
        dialog.close();
        dialog.remove(); // now, or its hidden field would keep the focus for a moment and swallow the next key
      } catch (error) {
        problem.textContent = messageOf(error);
        button.disabled = false;
        input.focus();
      }
    }
    const cancel = h("button", { type: "button", click: () => dialog.close() }, "Cancel");
    const form = h(
      "form",
      { submit },
      h("label", {}, label, input),
      problem,
      h("div", { class: "row end" }, cancel, button),
    );
    const dialog = open(title, form);
    dialog.addEventListener("close", () => resolve(null));
  });
}

/**
 * Asks a person to pick one of a few answers, of which the first is the likeliest.
 * @param {string} title @param {string} text @param {string[]} answers
 * @returns {Promise<number | null>}  Null when the person cancels.
 */
export function pick(title, text, answers) {
  return new Promise((resolve) => {
    const buttons = answers.map((answer, at) =>
      action(answer, () => (resolve(at), dialog.close()), { class: at ? undefined : "primary" }),
    );
    const row = h("div", { class: "row end" }, action("Cancel", () => dialog.close()), ...buttons.reverse());
    const dialog = open(title, h("div", {}, h("p", {}, text), row));
    dialog.addEventListener("close", () => resolve(null));
  });
}

/** Shows a matter's file, from its first page. @param {string} matter @param {string} path */
export function showFile(matter, path) {
  const [page, name] = [new PageView(), path.split("/").at(-1) ?? path];
  const download = action("Download", async () => save(await fetchFile(matter, path), name));
  const row = h("div", { class: "row end" }, download, action("Close", () => dialog.close(), { autofocus: true }));
  const dialog = open(name, h("div", {}, page.element, row));
  dialog.className = "viewer";
  page.showFile(matter, path);
}

/** @param {[key: string, does: string][]} keys */
export function showKeys(keys) {
  const list = h(
    "dl",
    { class: "keys" },
    ...keys.flatMap(([key, does]) => [h("dt", {}, h("kbd", {}, key)), h("dd", {}, does)]),
  );
  const close = h("button", { type: "button", click: () => dialog.close() }, "Close");
  const dialog = open("Keys", h("div", {}, list, h("div", { class: "row end" }, close)));
}
