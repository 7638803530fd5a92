/** The station: follows the address, keeps in step with the server, and shows one screen at a time. */

import { screens } from "../proof/index.js";
import * as api from "../shared/api.js";
import { fill, h } from "../shared/dom.js";
import { ask, attempt, messageOf, part, say, showKeys } from "./dialogs.js";
import { mattersView } from "./matters.js";
import { Review } from "./review.js";
import { Session } from "./session.js";
import { sourcesView } from "./sources.js";
import { banner, briefTools, closeMenus, ProgressView } from "./toolbar.js";

/** @import {Matter, Status} from "../shared/types.js" */
/** @import {Context, Screen} from "./extension.js" */

const LOOK_MILLISECONDS = 2000;
const REVIEWER = "quoteproof.reviewer";

/** @type {Screen} */
const SOURCES = {
  id: "sources",
  title: "Sources",
  render: (container, context) => sourcesView(container, context, tableEdited),
};
const progress = new ProgressView();
const reviewer = h("input", {
  type: "text",
  maxlength: 120,
  value: api.recall(REVIEWER),
  change: () => api.remember(REVIEWER, reviewer.value),
});

/** @type {{session: Session, review: Review} | null} */
let open = null;
/** @type {Status | null} */
let status = null;
/** @type {Matter[] | null} */
let matters = null;
/** @type {api.ApiError | null} */
let trouble = null;
let tab = "";
/** What each part of the page was last drawn from. @type {Map<string, unknown[]>} */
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
  return open
    ? [{ id: "", title: "Review" }, SOURCES, ...screens]
    : [{ id: "", title: "Matters" }, ...screens.filter((each) => each.overview)];
}

/** @param {string} id */
function go(id) {
  const at = new URLSearchParams(location.hash.slice(1));
  if (id) at.set("tab", id);
  else at.delete("tab");
  history.pushState(null, "", `#${at}`);
  tab = id;
  render();
}

function tableEdited() {
  if (open) open.session.outdated = true;
  render();
}

/** @returns {Context} */
function context() {
  const { matter, results } = open?.session ?? {};
  if (!open || !matter || !results) throw new Error("Wait for the check to finish.");
  const { session, review } = open;
  return {
    matter,
    results,
    get reviewer() {
      return reviewer.value.trim();
    },
    reload: () => session.reload(),
    recheck: (check) => session.recheck(check),
    select(subject) {
      go("");
      review.select(subject);
    },
    say,
    ask,
  };
}

/** @param {string} title @param {import("../shared/dom.js").Child[]} children */
const card = (title, ...children) => h("div", { class: "sheet narrow" }, h("h2", {}, title), ...children);

function connectView() {
  const input = h("input", { type: "password", autocomplete: "off", required: true });
  /** @param {SubmitEvent} event */
  const submit = async (event) => {
    event.preventDefault();
    api.connect(input.value);
    await look();
    if (trouble?.status === 401) say("That is not this installation's address.");
  };
  return card(
    "Connect to Quoteproof",
    h(
      "p",
      {},
      "Briefs are private, so this page needs the address that Quoteproof printed when it started. The task pane in Word can also open the station.",
    ),
    h(
      "form",
      { submit },
      h("label", {}, "Paste the address", input),
      h("div", { class: "row end" }, h("button", { class: "primary" }, "Connect")),
    ),
  );
}

/** @param {Session} session */
function withoutResults({ check, brief }) {
  const again = h(
    "button",
    { type: "button", class: "primary", click: () => attempt(() => open?.session.recheck()) },
    "Try again",
  );
  if (check?.state === "failed")
    return card("This brief could not be checked", h("p", { role: "alert" }, check.error), again);
  if (check?.state === "cancelled")
    return card("The check was cancelled", h("p", {}, "Sources that were already read will not be read again."), again);
  return card(
    `Checking ${brief}`,
    h("p", { class: "muted" }, "Each source is read once. Later checks are much quicker."),
  );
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

/** @param {HTMLElement} main */
function drawMain(main) {
  const screen = [SOURCES, ...screens].find(({ id }) => id === tab);
  if (trouble?.status === 401) fill(main, connectView());
  else if (trouble && !(open ? open.session.results : matters)) {
    const way = trouble.status
      ? h("a", { href: "#" }, "All matters")
      : h("p", { class: "muted" }, "This page will carry on by itself when it is back.");
    fill(
      main,
      card(
        trouble.status ? "This cannot be shown" : "Waiting for Quoteproof",
        h("p", { role: "alert" }, trouble.message),
        way,
      ),
    );
  } else if (!open) {
    if (screen?.overview) added(main, screen.overview);
    else fill(main, matters && status && mattersView(matters, status, look));
  } else if (!open.session.results) fill(main, withoutResults(open.session));
  else {
    if (screen) added(main, (container) => screen.render(container, context()));
    else if (main.firstChild !== open.review.element) fill(main, open.review.element);
    open.review.show(open.session.results);
  }
}

function render() {
  const session = open?.session;
  const { check, results, matter, working, outdated } = session ?? {};
  const locked = trouble?.status === 401;
  const usable = !locked && Boolean(session ? results : matters);
  document.title = session ? `${session.brief} – Quoteproof` : "Quoteproof";
  update("title", [session, matter?.name], (title) =>
    fill(title, session?.brief ?? "Review station", matter && h("span", { class: "muted" }, ` ${matter.name}`)),
  );
  update("tools", [session, usable], (tools) => {
    const keys = h("button", { type: "button", click: help }, "Keys");
    fill(tools, ...(session && usable ? [h("label", {}, "Reviewer", reviewer), ...briefTools(session), keys] : []));
  });
  update("tabs", [session, usable, tab, results], (nav) => {
    const wanting = results ? results.missing_sources.length : 0;
    const focused = nav.contains(document.activeElement);
    const buttons = tabs().map(({ id, title }) =>
      h(
        "button",
        { type: "button", "aria-current": id === tab && "page", click: () => go(id) },
        title,
        id === SOURCES.id && wanting > 0 && h("span", { class: "tag tone-warning" }, `${wanting} missing`),
      ),
    );
    fill(nav, ...(usable && buttons.length > 1 ? buttons : []));
    if (focused) buttons.find((button) => button.hasAttribute("aria-current"))?.focus();
  });
  if (check && working) progress.show(check);
  update(
    "notices",
    [session, usable, trouble?.message, working, !working && check?.id, results, outdated],
    (notices) => {
      const again = h("button", { type: "button", click: () => attempt(() => session?.recheck()) }, "Check again");
      const earlier = " The results below are from the check before.";
      fill(
        notices,
        usable && trouble && banner("error", trouble.message),
        working && !trouble && progress.element,
        usable && check?.state === "failed" && banner("error", check.error + earlier),
        usable && check?.state === "cancelled" && banner("warning", `The check was cancelled.${earlier}`),
        usable && outdated && !working && banner("note", "The source table has changed since this check.", again),
        ...(usable && results ? results.warnings.map((warning) => banner("warning", warning)) : []),
      );
    },
  );
  const shown = session ? (results ?? (working ? "" : check?.state)) : tab ? usable : JSON.stringify(matters);
  update("main", [session, tab, locked, !usable && trouble?.message, shown], drawMain);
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

function route() {
  const at = new URLSearchParams(location.hash.slice(1));
  const [token, matter, brief] = ["token", "matter", "brief"].map((name) => at.get(name));
  if (token) api.connect(token);
  at.delete("token");
  history.replaceState(null, "", `/#${at}`); // so that the token is not in a bookmark or a picture of the screen
  if (!matter || !brief) open = null;
  else if (open?.session.id !== matter || open.session.brief !== brief) {
    const session = new Session(matter, brief, () => {
      trouble = session === open?.session ? null : trouble;
      render();
    });
    open = { session, review: new Review(context, (results) => session.reload(results)) };
  }
  tab = tabs().find(({ id }) => id === at.get("tab"))?.id ?? "";
  trouble = null;
  render();
}

function keys() {
  return [
    ...(open?.session.results && !tab ? open.review.keys : []),
    { key: "c", does: "Check again", run: () => open?.session.recheck() },
    ...tabs().map(({ id, title }, at) => ({ key: `${at + 1}`, does: title, run: () => go(id) })),
    { key: "?", does: "This list", run: help },
  ];
}

function help() {
  showKeys(keys().map(({ key, does }) => [key, does]));
}

document.addEventListener("keydown", (event) => {
  const typing = event.target instanceof Element && event.target.closest("input, select, textarea");
  const chord = (event.ctrlKey || event.metaKey || event.altKey) && /^\w$/.test(event.key); // some layouts need Alt for [ and ]
  if (typing || chord || event.metaKey || !open || document.querySelector("dialog[open]")) return;
  const pressed = keys().find(({ key }) => key === event.key.toLowerCase());
  if (!pressed || (event.repeat && !"jknp[]".includes(pressed.key))) return;
  event.preventDefault();
  attempt(pressed.run);
});
reviewer.addEventListener("keydown", (event) => event.key === "Enter" && reviewer.blur());
document.addEventListener("click", (event) => closeMenus(event.target));
// A file that is dropped beside its place would otherwise replace this page.
for (const name of ["dragover", "drop"]) document.addEventListener(name, (event) => event.preventDefault());
window.addEventListener("hashchange", () => {
  route();
  look();
});
route();
keepLooking();
