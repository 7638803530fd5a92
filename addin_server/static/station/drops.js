/** A place to drop or choose files. */

import * as api from "../shared/api.js";
import { counted, h } from "../shared/dom.js";
import { attempt, messageOf, say } from "./dialogs.js";

/** @param {string} label @param {(files: File[]) => unknown} take */
export function dropZone(label, take) {
  const input = h("input", { type: "file", multiple: true, class: "unseen", change: () => taken(input.files) });
  const zone = h(
    "label",
    {
      class: "drop",
      dragover: () => zone.classList.add("over"),
      dragleave: () => zone.classList.remove("over"),
      drop: (/** @type {DragEvent} */ event) => taken(event.dataTransfer?.files),
    },
    input,
    `${label}, or `,
    h("u", {}, "choose files"),
  );
  /** @param {FileList | null | undefined} list */
  function taken(list) {
    const files = [...(list ?? [])];
    input.value = "";
    zone.classList.remove("over");
    if (files.length) attempt(() => take(files));
  }
  return zone;
}

/** @param {File} file */
export const isWordFile = (file) => /\.doc[xm]$/i.test(file.name);

/**
 * A file that is refused does not stop the others.
 * @param {string} matter @param {File[]} files @param {(file: File) => boolean} isBrief
 * @returns {Promise<{added: number, briefs: string[]}>}  The briefs, by the names that they were stored under.
 */
export async function upload(matter, files, isBrief) {
  const briefs = [];
  const refusals = [];
  for (const [done, file] of files.entries()) {
    say(`Adding ${file.name} (${done + 1} of ${files.length})`);
    try {
      if (isBrief(file)) briefs.push((await api.addBrief(matter, file)).name);
      else await api.addSource(matter, file);
    } catch (error) {
      refusals.push(messageOf(error));
    }
  }
  const added = files.length - refusals.length;
  say([...(added ? [`Added ${counted(added, "file")}.`] : []), ...new Set(refusals)].join(" "));
  return { added, briefs };
}
