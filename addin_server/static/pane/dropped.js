/** Takes the files that are dropped on the pane or chosen in it. */

import { h } from "../shared/dom.js";
import { readDrop } from "../shared/files.js";

/** @import {Dropped} from "../shared/files.js" */

/**
 * The whole pane takes drops, since a file dropped beside the target would otherwise replace the pane.
 * @param {(files: Dropped[]) => unknown} take
 */
export function acceptDrops(take) {
  const { classList } = document.body;
  const hasFiles = (/** @type {DragEvent} */ event) => event.dataTransfer?.types.includes("Files");
  addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    classList.add("dragging");
  });
  addEventListener("dragleave", (event) => event.relatedTarget || classList.remove("dragging"));
  addEventListener("drop", async (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    classList.remove("dragging");
    take((await readDrop(/** @type {DataTransfer} */ (event.dataTransfer))).files);
  });
}

/**
 * Returns a button that invites a drop, and opens the file chooser.
 * @param {string} invitation @param {string[]} suffixes @param {(files: Dropped[]) => unknown} take
 */
export function dropZone(invitation, suffixes, take) {
  const change = () => {
    const files = [...(picker.files ?? [])];
    picker.value = "";
    take(files.map((file) => ({ file, under: "" })));
  };
  const picker = h("input", { type: "file", multiple: true, hidden: true, accept: suffixes.join(","), change });
  const words = [h("b", {}, invitation), h("span", {}, "or choose files")];
  return h("div", {}, h("button", { type: "button", class: "drop", click: () => picker.click() }, ...words), picker);
}
