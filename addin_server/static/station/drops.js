/** Takes the files and folders that a person drops or chooses, and adds them to a matter. */

import * as api from "../shared/api.js";
import { counted, h } from "../shared/dom.js";
import { addFile, readDrop, refusalNotice } from "../shared/files.js";
import { ask, attempt, messageOf, pick, say, warn } from "./dialogs.js";
import { address, answered } from "./session.js";

/** @import {Dropped} from "../shared/files.js" */
/** @import {Intake} from "../shared/types.js" */
/** @import {Session} from "./session.js" */
/** @typedef {{matter?: string, source?: boolean}} Aim  `source` takes a Word file that is no known draft as a source. */

/** @type {() => Session | undefined} */
let onShow = () => undefined;

/**
 * Makes the whole page take drops. They go to the matter under the pointer, or else the one on show, or a new one.
 * @param {() => Session | undefined} session
 */
export function takeDrops(session) {
  onShow = session;
  /** @param {DragEvent} event */
  const target = (event) => (event.target instanceof Element ? event.target.closest("[data-matter], [data-source]") : null);
  /** @param {Element | null} element */
  function light(element) {
    for (const each of document.querySelectorAll(".over")) if (each !== element) each.classList.remove("over");
    element?.classList.add("over");
  }
  document.addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    light(target(event) ?? document.body);
  });
  document.addEventListener("dragleave", (event) => event.relatedTarget || light(null));
  document.addEventListener("drop", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    light(null);
    const [read, place] = [readDrop(event.dataTransfer), target(event)];
    const aim = { matter: place?.getAttribute("data-matter") ?? undefined, source: place?.hasAttribute("data-source") };
    attempt(async () => take((await read).files, aim, (await read).folder));
  });
}

/** Makes a place that invites a drop, and lets files be chosen instead. @param {string} label @param {Aim} [aim] */
export function dropZone(label, aim = {}) {
  const input = h("input", { type: "file", multiple: true, class: "unseen", change });
  function change() {
    const files = [...(input.files ?? [])].map((file) => ({ file, under: "" }));
    input.value = "";
    if (files.length) attempt(() => take(files, aim));
  }
  return h("label", { class: "drop", "data-source": aim.source }, input, `${label}, or `, h("u", {}, "choose files"));
}

/** Checks a brief afresh, and shows it. @param {string} matter @param {string} brief */
export async function checkAndShow(matter, brief) {
  const [session, check] = [onShow(), await api.startCheck(matter, brief, { remembered: true })];
  if (session?.id === matter && session.brief === brief) await session.recheck(check);
  else location.hash = address(matter, brief);
}

/** @param {Dropped[]} files @param {Aim} aim @param {string} [folder] */
async function take(files, aim, folder = "") {
  if (!files.length) throw new Error("There are no files in that folder.");
  const matter = aim.matter ?? onShow()?.id ?? (await chooseMatter(files, folder));
  if (!matter) return;
  const added = await upload(matter, files, aim.source);
  if (!added.length) return;
  const [session, { briefs }] = [onShow(), await api.matter(matter)];
  const dropped = briefs.find(({ name }) => added.some(({ path }) => path === name));
  if (!dropped && session?.id === matter) return session.brief ? session.recheck() : session.describe();
  const brief = dropped ?? briefs.find(({ summary }) => !summary.later_draft);
  if (brief) await checkAndShow(matter, brief.name);
  else location.hash = address(matter);
}

/** Returns the matter of a known draft among the files, if the person agrees, or else a new one. @param {Dropped[]} files @param {string} folder */
async function chooseMatter(files, folder) {
  const word = files.filter(({ file, under }) => !under && /\.doc[xm]$/i.test(file.name)).map(({ file }) => file);
  // A file that cannot be read is nobody's draft, and its check says what is wrong with it.
  const kin = word.length === 1 ? await api.whose(word[0].name, word[0]).catch(() => null) : null;
  if (kin) {
    const text = `${word[0].name} is like ${kin.brief} in ${kin.matter_name}. ${kin.why}`;
    const answer = await pick("Is this a new draft?", text, [`Add it to ${kin.matter_name}`, "Begin a new matter"]);
    if (answer === null) return "";
    if (answer === 0) return answered(kin.matter, word[0].name, kin.brief, true), kin.matter;
  }
  let id = "";
  const question = { title: "New matter", label: "What is the matter called?", confirm: "Create", value: folder };
  await ask(question, async (name) => ({ id } = await api.newMatter(name)));
  if (kin) answered(id, word[0].name, kin.brief, false);
  return id;
}

/**
 * Adds files one by one. One that is refused does not stop the others.
 * @param {string} matter @param {Dropped[]} files @param {boolean} [source]
 */
async function upload(matter, files, source) {
  /** @type {Intake[]} */
  const added = [];
  const refusals = [];
  for (const [done, dropped] of files.entries()) {
    say(`Adding ${dropped.file.name} (${done + 1} of ${files.length})`);
    try {
      const intake = await addFile(matter, dropped, { source });
      const stored = intake.taken === "question" ? await settle(matter, dropped, intake) : intake;
      if (stored) added.push(stored);
    } catch (error) {
      refusals.push({ name: dropped.file.name, message: messageOf(error) });
    }
  }
  const drafts = added.flatMap(({ path, taken, replaced }) =>
    taken === "draft" ? [`${path} is a new draft.${replaced ? " The last one is kept under Files." : ""}`] : [],
  );
  say([...(added.length > drafts.length || !drafts.length ? [`Added ${counted(added.length, "file")}.`] : []), ...drafts].join(" "));
  warn(refusalNotice(refusals));
  return added;
}

/** Asks whether a file is the next draft of the brief whose name it has. @param {string} matter @param {Dropped} dropped @param {Intake} intake */
async function settle(matter, dropped, { path, why }) {
  const text = `${why} A new draft takes its place and keeps its decisions.`;
  const answer = await pick(`Is this a new draft of ${path}?`, text, ["It is a new draft", "It is another brief"]);
  if (answer === null) return null;
  const stored = await addFile(matter, dropped, { same: answer === 0 });
  answered(matter, stored.path, path, answer === 0);
  return stored;
}
