/** Runs the station, which follows the address, keeps in step with the server, and shows one screen at a time. */

import { screens } from "../proof/index.js";
import * as api from "../shared/api.js";
import { fill, h } from "../shared/dom.js";
import { connectView, troubleView, withoutResults } from "./cards.js";
import { changesView } from "./changes.js";
import { action, ask, attempt, messageOf, part, say, showKeys } from "./dialogs.js";
import { takeDrops } from "./drops.js";
import { FilesPanel } from "./files.js";
import { takeKeys } from "./keys.js";
import { mattersView, standing } from "./matters.js";
import { banner, briefNotices, ProgressView } from "./notices.js";
import { Review } from "./review.js";
import { lastReviewer, nameReviewer } from "./reviewer.js";
import { Session } from "./session.js";
import { SourcesPanel } from "./sources.js";
import { briefTools, closeMenus } from "./toolbar.js";

/** @import {Matter, Status} from "../shared/types.js" */
/** @import {Context, Screen} from "./extension.js" */

const LOOK_MILLISECONDS = 2000;

/** @type {Screen} */
const CHANGES = { id: "changes", title: "Changes", render: changesView };
const progress = new ProgressView(() => open?.session.stop());
const reviewer = h("input", {
  type: "text",
  "data-reviewer": true,
  maxlength: 120,
  value: lastReviewer(),
  input: () => nameReviewer(reviewer.value),
  keydown: (/** @type {KeyboardEvent} */ event) => event.key === "Enter" && reviewer.blur(),
});

/** @type {{session: Session, review: Review, sources: SourcesPanel, files: FilesPanel} | null} */
let open = null;
/** @type {Status | null} */
let status = null;
/** @type {Matter[] | null} */
let matters = null;
/** @type {api.ApiError | null} */
let trouble = null;
let tab = "";
/** This holds what each part of the page was last drawn from. @type {Map<string, unknown[]>} */
const drawn = new Map();

/**
 * Redraws a part only when what it shows has changed, since redrawing loses focus and typing.
 * @param {string} id @param {unknown[]} basis @param {(element: HTMLElement) => unknown} draw
 */
function update(id, basis, draw) {
  const last = drawn.get(id);
  if (last?.length === basis.length && last.every((each, at) => each === basis[at])) return;
  drawn.set(id, basis);
  draw(part(id));
}

function tabs() {
  if (!open) return [{ id: "", title: "Matters" }, ...screens.filter((each) => each.overview)];
  const files = { id: "files", title: "Files" };
  if (!open.session.brief) return [files];
  const changed = open.session.results?.changes_text || tab === CHANGES.id;
  return [{ id: "", title: "Review" }, { id: "sources", title: "Sources" }, ...screens, files, ...(changed ? [CHANGES] : [])];
}

/** @param {string} id */
function go(id) {
  const at = new URLSearchParams(location.hash.slice(1));
  if (id) at.set("tab", id);
  else at.delete("tab");
  history.pushState(null, "", `#${at}`);
  tab = id;
  render();
  part("main").scrollTo(0, 0);
  if (open?.session.outdated && !open.session.working) attempt(() => open?.session.recheck());
}

/** @param {string} subject */
function select(subject) {
  go("");
  open?.review.select(subject);
}

/** @returns {Context} */
function context() {
  const { matter, results } = open?.session ?? {};
  if (!open || !matter || !results) throw new Error("Wait for the check to finish.");
  const { session } = open;
  return {
    matter,
    results,
    get reviewer() {
      return reviewer.value.trim();
    },
    reload: () => session.reload(),
    recheck: (check) => session.recheck(check),
    select,
    say,
    ask,
  };
}

/** @param {HTMLElement} main @param {(container: HTMLElement) => unknown} draw */
async function added(main, draw) {
  const container = h("div", { class: "sheet" });
  fill(main, container);
  try {
    await draw(container);
  } catch (error) {
    fill(container, banner("error", messageOf(error)));
  }
}

async function connected() {
  await look();
  if (trouble?.status === 401) say("That is not this installation's address.");
}

/** Returns the screen on show, if it is one that outlives a check. */
const panel = () => (tab === "files" ? open?.files : tab === "sources" && open?.session.results ? open.sources : undefined);

/** @param {HTMLElement} main @param {boolean} usable */
function drawMain(main, usable) {
  const [screen, kept] = [[CHANGES, ...screens].find(({ id }) => id === tab), panel()];
  const keep = (/** @type {HTMLElement} */ element) => main.firstChild !== element && fill(main, element);
  if (trouble?.status === 401) fill(main, connectView(connected));
  else if (trouble && !usable) fill(main, troubleView(trouble));
  else if (!open) {
    if (screen?.overview) added(main, screen.overview);
    else fill(main, matters && status && mattersView(matters, status));
  } else if (kept) {
    keep(kept.element);
    kept.refresh();
  } else if (!open.session.results) fill(main, withoutResults(open.session));
  else if (screen) added(main, (container) => screen.render(container, context()));
  else open.review.show(open.session.results, Boolean(keep(open.review.element)));
}

/** @param {HTMLElement} nav @param {boolean} shown */
function drawTabs(nav, shown) {
  const wanting = open?.session.results?.missing_sources.length;
  const focused = nav.contains(document.activeElement);
  const buttons = tabs().map(({ id, title }) =>
    h(
      "button",
      { type: "button", "aria-current": id === tab && "page", click: () => go(id) },
      title,
      id === "sources" && wanting ? h("span", { class: "tag tone-warning" }, `${wanting} missing`) : null,
    ),
  );
  fill(nav, ...(shown && buttons.length > 1 ? buttons : []));
  if (focused) buttons.find((button) => button.hasAttribute("aria-current"))?.focus();
}

function render() {
  const session = open?.session;
  const { check, results, matter, working, outdated, summary, early } = session ?? {};
  const locked = trouble?.status === 401;
  const usable = !locked && Boolean(session ? (session.brief ? results : matter) : matters);
  const name = session && (session.brief || matter?.name);
  document.title = name ? `${name} – Quoteproof` : "Quoteproof";
  update("title", [session, matter?.name, results && summary?.text], (title) =>
    fill(
      title,
      h("span", { title: name }, name ?? "Review station"),
      session?.brief && matter && h("span", { class: "muted" }, ` ${matter.name} `),
      results && summary && standing(summary),
    ),
  );
  update("tools", [session, usable], (tools) => {
    const shown = session?.brief && usable;
    fill(tools, ...(shown ? [h("label", {}, "Reviewer", reviewer), ...briefTools(session), action("Keys", help)] : []));
  });
  const tabbed = usable || (!trouble && Boolean(matter));
  update("tabs", [session, tabbed, tab, results], (nav) => drawTabs(nav, tabbed));
  if (check && working) progress.show(check);
  const noticed = JSON.stringify([summary?.later_draft, summary?.to_reverify, !working && check?.state]);
  update("notices", [session, usable, trouble?.message, working, noticed, results, outdated, tab], (notices) =>
    fill(
      notices,
      usable && trouble && banner("error", trouble.message),
      working && !trouble && progress.element,
      ...(session && usable ? briefNotices(session, tab, go) : []),
    ),
  );
  const waiting = working ? JSON.stringify(early) : check?.state;
  const shown = session ? (results ?? waiting) : tab ? usable : JSON.stringify(matters);
  // What was done in another window shows in these, though the results are as they were.
  const beside = panel() ? JSON.stringify([matter, trouble?.message]) : tab === "signoff" && summary?.state;
  update("main", [session, tab, locked, !usable && trouble?.message, shown, beside], (main) => drawMain(main, usable));
}

/** Asks the server how things stand. */
async function look() {
  const session = open?.session;
  try {
    if (!status || trouble) status = await api.status();
    reviewer.value ||= document.activeElement === reviewer ? "" : status.reviewer;
    if (session) await session.refresh();
    else matters = await api.matters();
    if (session === open?.session) trouble = null;
  } catch (error) {
    if (!(error instanceof api.ApiError)) throw error;
    if (session === open?.session) trouble = error;
  }
  render();
}

async function keepLooking() {
  try {
    if (!document.hidden) await look();
  } finally {
    setTimeout(keepLooking, LOOK_MILLISECONDS);
  }
}

/** Returns a matter's screens, which share nothing with those of the one before. @param {string} matter @param {string} brief */
function opened(matter, brief) {
  const session = new Session(matter, brief, () => {
    trouble = session === open?.session ? null : trouble;
    render();
  });
  function edited() {
    session.outdated = true;
    render();
  }
  const review = new Review(context, (results) => session.reload(results));
  return { session, review, sources: new SourcesPanel(session, select, edited), files: new FilesPanel(session) };
}

function route() {
  const at = new URLSearchParams(location.hash.slice(1));
  const [token, matter, brief] = ["token", "matter", "brief"].map((name) => at.get(name) ?? "");
  if (token) api.connect(token);
  at.delete("token");
  history.replaceState(null, "", `/#${at}`); // so that the token is not in a bookmark or a picture of the screen
  reviewer.value = lastReviewer() || reviewer.value; // it may have been changed on the matters page
  if (!matter) [open, matters] = [null, open ? null : matters];
  else if (open?.session.id !== matter || open.session.brief !== brief) open = opened(matter, brief);
  tab = at.get("tab") ?? "";
  tab = (tabs().find(({ id }) => id === tab) ?? tabs()[0]).id;
  trouble = null;
  render();
}

function keys() {
  if (!open?.session.brief) return [];
  return [
    ...(open.session.results && !tab ? open.review.keys : []),
    { key: "c", does: "Check again", run: () => open?.session.recheck() },
    ...tabs().map(({ id, title }, at) => ({ key: `${at + 1}`, does: title, run: () => go(id) })),
    { key: "?", does: "This list", run: help },
  ];
}

function help() {
  showKeys(keys().map(({ key, does }) => [key, does]));
}

takeKeys(keys);
takeDrops(() => open?.session);
document.addEventListener("click", (event) => closeMenus(event.target));
document.addEventListener("visibilitychange", () => document.hidden || look());
window.addEventListener("hashchange", () => {
  route();
  look();
});
route();
keepLooking();
