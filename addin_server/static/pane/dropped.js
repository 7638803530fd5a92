/** Files that are dropped on the pane or chosen in it. */

import { h } from "../shared/dom.js";

/**
 * The whole pane takes drops, since a file dropped beside the target would otherwise replace the pane.
 * @param {(files: File[]) => unknown} take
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
    const found = [...(event.dataTransfer?.items ?? [])].map((item) => {
      const entry = item.webkitGetAsEntry();
      return entry?.isDirectory ? within(entry) : (item.getAsFile() ?? []);
    });
    take((await Promise.all(found)).flat());
  });
}

/**
 * @param {FileSystemEntry} entry
 * @returns {Promise<File[]>}
 */
async function within(entry) {
  if (/^(?:\.|~\$|checked$)/.test(entry.name)) return [];
  if (entry.isFile)
    return [await new Promise((done, fail) => /** @type {FileSystemFileEntry} */ (entry).file(done, fail))];
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const files = [];
  for (;;) {
    /** @type {FileSystemEntry[]} A folder is read a hundred entries at a time. */
    const entries = await new Promise((done, fail) => reader.readEntries(done, fail));
    if (!entries.length) return files;
    files.push(...(await Promise.all(entries.map(within))).flat());
  }
}

/**
 * @param {string} invitation @param {string[]} suffixes @param {(files: File[]) => unknown} take
 */
export function dropZone(invitation, suffixes, take) {
  const change = () => {
    const files = [...(picker.files ?? [])];
    picker.value = "";
    take(files);
  };
  const picker = h("input", { type: "file", multiple: true, hidden: true, accept: suffixes.join(","), change });
  const words = [h("b", {}, invitation), h("span", {}, "or choose files")];
  return h("div", {}, h("button", { type: "button", class: "drop", click: () => picker.click() }, ...words), picker);
}
