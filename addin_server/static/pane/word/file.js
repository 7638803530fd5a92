/** Gets the open document as a .docx, saved or not. */

import { fromFlatPackage } from "./flat-package.js";
import { refusal } from "./host.js";

/** Bytes. The most that Word allows, and the most that it allows on an iPad. */
const SLICE_SIZES = [4_194_304, 65_536];

/** Returns the name that the check and its commented copy go under. */
export function documentName() {
  const address = Office.context.document.url ?? "";
  const online = /^https?:/i.test(address);
  let name = (online ? address.split(/[?#]/)[0] : address).split(/[\\/]/).at(-1) ?? "";
  try {
    if (online) name = decodeURIComponent(name);
  } catch {
    // It has a percent sign of its own.
  }
  const stem = name
    .replace(/\.\w{3,4}$/, "")
    .replace(/[\x00-\x1f<>:"/\\|?*]/g, " ")
    .replace(/^[\s.~$]+|[\s.]+$/g, "");
  return `${[...stem].slice(0, 100).join("") || "Untitled brief"}.docx`;
}

/**
 * Rejects with a message fit to show.
 * @returns {Promise<{bytes: Blob, rebuilt: boolean}>}  A rebuilt file has all the text, but may lack headers and settings.
 */
export async function documentBytes() {
  for (const sliceSize of SLICE_SIZES) {
    const whole = await inSlices(sliceSize).catch(() => undefined);
    if (whole) return { bytes: whole, rebuilt: false };
  }
  try {
    return await Word.run(async (context) => {
      const xml = context.document.body.getOoxml();
      await context.sync();
      return { bytes: fromFlatPackage(xml.value), rebuilt: true };
    });
  } catch (error) {
    throw new Error(
      `Word would not hand over the document (${refusal(error)}). Save it, then drop the file on Quoteproof's page in your browser.`,
    );
  }
}

/**
 * Opens a .docx as a new document, in a window of its own.
 * @param {Blob} bytes
 */
export async function openBeside(bytes) {
  const reader = new FileReader();
  await new Promise((read) => Object.assign(reader, { onloadend: read }).readAsDataURL(bytes));
  const address = String(reader.result);
  await Word.run(async (context) => {
    context.application.createDocument(address.slice(address.indexOf(",") + 1)).open();
    await context.sync();
  });
}

/**
 * @template T
 * @param {(callback: (result: Office.AsyncResult<T>) => void) => void} call
 * @returns {Promise<T>}
 */
const answer = (call) =>
  new Promise((resolve, reject) =>
    call((result) =>
      result.status === Office.AsyncResultStatus.Succeeded ? resolve(result.value) : reject(result.error),
    ),
  );

/** @param {number} sliceSize */
async function inSlices(sliceSize) {
  /** @type {Office.File} */
  const file = await answer((done) =>
    Office.context.document.getFileAsync(Office.FileType.Compressed, { sliceSize }, done),
  );
  try {
    const slices = [];
    for (let at = 0; at < file.sliceCount; at++) {
      /** @type {Office.Slice} */
      const slice = await answer((done) => file.getSliceAsync(at, done));
      slices.push(new Uint8Array(slice.data));
    }
    const whole = new Blob(slices);
    return whole.size > 0 && whole.size === file.size ? whole : undefined;
  } finally {
    // Word allows two open files, and never closes one itself.
    await new Promise((closed) => file.closeAsync(closed));
  }
}
