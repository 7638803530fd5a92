/** The API's routes for a matter's files, and the reading of files and folders that a person drops. */

import { file, query, request, route, withinLimit } from "./api.js";

/** @import {Chosen, Intake, Inventory, Pages, Removal} from "./types.js" */
/** @typedef {{file: File, under: string}} Dropped  `under` is its subfolder within the folder that was dropped. */

/** @param {string} matter @param {string} [check]  With a check, each file says what that made of it. @returns {Promise<Inventory>} */
export const inventory = (matter, check) => request("GET", route("matters", matter, "files") + query({ check }));

/**
 * Adds a file as whatever it is. An answer of "question" stores nothing: ask, and send it again with `same`.
 * @param {string} matter @param {Dropped} dropped @param {{source?: boolean, same?: boolean}} [said]
 * @returns {Promise<Intake>}
 */
export async function addFile(matter, { file, under }, said = {}) {
  const path = route("matters", matter, "files", file.name) + query({ under: under || undefined, ...said });
  return request("PUT", path, await withinLimit(file, file.name));
}

/** @param {string} matter @param {string} path @param {File} next @returns {Promise<Intake>} */
export const replaceFile = async (matter, path, next) =>
  request("PUT", route("matters", matter, "file") + query({ path, name: next.name }), await withinLimit(next, next.name));

/** @param {string} matter @param {string} path @returns {Promise<Removal>} */
export const removeFile = (matter, path) => request("DELETE", route("matters", matter, "file") + query({ path }));

/** @param {string} matter @param {string} removal @returns {Promise<{path: string}>} */
export const restoreFile = (matter, removal) => request("POST", route("matters", matter, "removed", removal));

/** @param {string} matter @param {string} path @param {Chosen | null} chosen @returns {Promise<{path: string}>} */
export const chooseRole = (matter, path, chosen) =>
  request("PUT", route("matters", matter, "file", "role") + query({ path }), { chosen });

/** @param {string} matter @param {string} path */
export const fetchFile = (matter, path) => file(route("matters", matter, "file") + query({ path }));

/** @param {string} matter @param {string} path @param {number} [sheet] @returns {Promise<Pages>} */
export const filePages = (matter, path, sheet) =>
  request("GET", route("matters", matter, "file", "pages") + query({ path, sheet }));

/** These are the system's files, Word's locks and our own tables and results, which nobody means to add. */
const PASSED_OVER = /^[.~]|^(thumbs\.db|desktop\.ini|__macosx|checked|sources\.csv|quoteproof-files\.json)$/i;

/**
 * Returns every file in a drop, those in its folders too. Call it during the event: the browser empties a drop after.
 * @param {DataTransfer} transfer
 * @returns {Promise<{files: Dropped[], folder: string}>}  `folder` is the name of the folder, if only one was dropped.
 */
export async function readDrop(transfer) {
  const items = [...transfer.items].filter((item) => item.kind === "file");
  const held = items.map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
  const only = held.length === 1 && held[0].entry?.isDirectory ? held[0].entry : null;
  const found = held.map(({ entry, file }) =>
    entry?.isDirectory ? walk(entry, only ? [] : [entry.name]) : file ? [{ file, under: "" }] : [],
  );
  return { files: (await Promise.all(found)).flat(), folder: only?.name ?? "" };
}

/** @param {FileSystemEntry} folder @param {string[]} under @returns {Promise<Dropped[]>} */
async function walk(folder, under) {
  const reader = /** @type {FileSystemDirectoryEntry} */ (folder).createReader();
  const found = [];
  for (;;) {
    /** A browser hands over a folder's entries a hundred at a time. @type {FileSystemEntry[]} */
    const entries = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (!entries.length) return found;
    for (const entry of entries.filter(({ name }) => !PASSED_OVER.test(name))) {
      if (entry.isDirectory) found.push(...(await walk(entry, [...under, entry.name])));
      else {
        const file = await new Promise((resolve, reject) => /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject));
        found.push({ file, under: under.join("/") });
      }
    }
  }
}

/**
 * Returns one notice for all the files that were refused, with those that share a cause named together.
 * @param {{name: string, message: string}[]} refusals
 */
export function refusalNotice(refusals) {
  /** @type {Map<string, string[]>} */
  const causes = new Map();
  for (const { name, message } of refusals) {
    const cause = message.startsWith(name) ? message.slice(name.length).replace(/^:/, "") : `: ${message}`;
    causes.set(cause, [...(causes.get(cause) ?? []), name]);
  }
  const sentences = [...causes].map(([cause, names]) => {
    if (names.length === 1) return names[0] + cause;
    const listed = names.slice(0, 3).join(", ") + (names.length > 3 ? ` and ${names.length - 3} more` : "");
    return `${names.length} files were not added (${listed})${cause.replace(/^ is not /, ". None is ").replace(/^ is /, ". Each is ")}`;
  });
  return sentences.join(" ");
}
