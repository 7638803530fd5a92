/** Pictures of the source pages that an item's words stand on, with the words highlighted. Styled by shared.css. */

import * as api from "./api.js";
import { marked } from "./difference.js";
import { fill, h } from "./dom.js";
import { filePages } from "./files.js";

/** @import {Box, Pages, Sheet} from "./types.js" */

const PICTURES_KEPT = 24;
/** Of a sheet's height: how much stays in view beside a fold. */
const FOLD = 0.12;
/** @type {Map<string, Promise<string>>} */
const pictures = new Map();

/**
 * An `img` cannot send the token, so each picture is fetched and given an address of its own.
 * @param {string} path
 */
function picture(path) {
  const address = pictures.get(path) ?? api.file(path).then(URL.createObjectURL);
  pictures.delete(path);
  pictures.set(path, address);
  address.catch(() => pictures.delete(path));
  for (const [oldest, stale] of [...pictures].slice(0, -PICTURES_KEPT)) {
    pictures.delete(oldest);
    stale.then(URL.revokeObjectURL, () => {});
  }
  return address;
}

/** @param {Box} box */
function highlight(box) {
  const element = h("span", { class: `qp-box qp-box-${box.kind}` });
  for (const side of /** @type {const} */ (["left", "top", "width", "height"]))
    element.style[side] = `${box[side] * 100}%`;
  return element;
}

/**
 * Where a passage crosses pages, the paper between its parts is folded away, so that both are in view.
 * @param {Sheet} sheet @param {number} at @param {number} count
 */
function band({ boxes }, at, count) {
  if (!boxes.length) return { top: 0, bottom: 1 };
  const top = at > 0 ? Math.min(...boxes.map((box) => box.top)) - FOLD : 0;
  const bottom = at < count - 1 ? Math.max(...boxes.map((box) => box.top + box.height)) + FOLD : 1;
  return { top: Math.max(0, top), bottom: Math.min(1, bottom) };
}

/** @param {Sheet} sheet @param {string} source @param {{top: number, bottom: number}} shown */
async function figure(sheet, source, { top, bottom }) {
  const name = sheet.label ? `${sheet.label} (sheet ${sheet.sheet})` : `sheet ${sheet.sheet}`;
  const alt = `${source}, ${name}${sheet.boxes.length ? ", with the passage highlighted" : ""}`;
  const paper = h(
    "div",
    { class: "qp-paper" },
    h("img", { src: await picture(sheet.image), alt }),
    ...sheet.boxes.map(highlight),
  );
  paper.style.aspectRatio = `${sheet.width} / ${sheet.height}`;
  paper.style.marginTop = `${(-100 * top * sheet.height) / sheet.width}%`;
  paper.style.marginBottom = `${(-100 * (1 - bottom) * sheet.height) / sheet.width}%`;
  const frame = h(
    "div",
    { class: `qp-frame${top > 0 ? " qp-cut-above" : ""}${bottom < 1 ? " qp-cut-below" : ""}` },
    paper,
  );
  return h("figure", { class: "qp-sheet", "data-sheet": sheet.sheet }, h("figcaption", {}, name), frame);
}

export class PageView {
  /** Give it a height, and it scrolls to the passage. */
  #scroller = h("div", { class: "qp-scroller", tabindex: 0, role: "group", "aria-label": "Source page" });
  #name = h("span", { class: "qp-file" });
  #back = h(
    "button",
    { type: "button", "aria-label": "Previous page", title: "Previous page", click: () => this.turn(-1) },
    "‹",
  );
  #home = h("button", { type: "button", click: () => this.home() }, "Passage");
  #on = h("button", { type: "button", "aria-label": "Next page", title: "Next page", click: () => this.turn(1) }, "›");
  #zoom = h("button", { type: "button", "aria-pressed": "false", click: () => this.zoom() }, "Zoom");
  #bar = h("div", { class: "qp-bar" }, this.#name, this.#back, this.#home, this.#on, this.#zoom);
  /** Fetches a sheet of what is on show. @type {((sheet?: number) => Promise<Pages>) | null} */
  #about = null;
  /** @type {Pages | null} */
  #shown = null;
  #latest = 0;

  element = h("div", { class: "qp-pages" }, this.#bar, this.#scroller);

  constructor() {
    let width = 0;
    new ResizeObserver(() => {
      if (width !== this.element.clientWidth) this.#reveal();
      width = this.element.clientWidth;
    }).observe(this.element);
  }

  /**
   * Never rejects: a failure is shown in place of the picture.
   * @param {string} check @param {string} subject @param {number} [passage]  A support passage, from 0.
   */
  show(check, subject, passage) {
    return this.showFrom((sheet) => api.pages(check, subject, { passage, sheet }));
  }

  /** Shows a matter's file from its first page. @param {string} matter @param {string} path */
  showFile(matter, path) {
    return this.showFrom((sheet) => filePages(matter, path, sheet), "First page");
  }

  /** @param {(sheet?: number) => Promise<Pages>} fetch @param {string} [home]  The title of the button that goes back. */
  showFrom(fetch, home = "Passage") {
    this.#about = fetch;
    this.#home.textContent = home;
    return this.#load();
  }

  /** @param {string} message  Shown in place of a page. */
  clear(message) {
    this.#latest++;
    this.#about = null;
    this.#put(null, h("p", { class: "qp-nothing" }, message));
  }

  /** Back to the passage, after turning pages. */
  home() {
    return this.#load();
  }

  /** @param {1 | -1} step */
  async turn(step) {
    const edge = this.#shown?.sheets.at(step > 0 ? -1 : 0);
    if (edge && !(step > 0 ? this.#on : this.#back).disabled) await this.#load(edge.sheet + step);
  }

  zoom() {
    this.#zoom.setAttribute("aria-pressed", String(this.element.classList.toggle("qp-zoomed")));
    this.#reveal();
  }

  /** @param {number} [sheet] */
  async #load(sheet) {
    if (!this.#about) return;
    const mine = ++this.#latest;
    this.element.setAttribute("aria-busy", "true");
    try {
      const pages = await this.#about(sheet);
      if (mine !== this.#latest) return;
      const figures = await Promise.all(
        pages.sheets.map((each, at, all) => figure(each, pages.source, band(each, at, all.length))),
      );
      if (mine !== this.#latest) return;
      const asText = pages.excerpt.length > 0 && (!figures.length || pages.notice !== "");
      this.#put(
        pages,
        pages.notice && h("p", { class: "qp-notice" }, pages.notice),
        !figures.length && pages.label && h("p", { class: "qp-label" }, pages.label),
        asText && h("p", { class: "qp-excerpt" }, ...marked(pages.excerpt)),
        ...figures,
      );
    } catch (error) {
      if (mine === this.#latest)
        this.#put(null, h("p", { class: "qp-nothing", role: "alert" }, /** @type {Error} */ (error).message));
    }
  }

  /** @param {Pages | null} pages @param {import("./dom.js").Child[]} children */
  #put(pages, ...children) {
    const sheets = pages?.sheets ?? [];
    this.#shown = pages;
    this.#bar.hidden = !pages;
    this.#name.textContent = this.#name.title = pages?.source.replace(/^sources\//, "") ?? "";
    for (const button of [this.#back, this.#home, this.#on, this.#zoom]) button.hidden = !sheets.length;
    this.#back.disabled = (sheets[0]?.sheet ?? 1) <= 1;
    this.#on.disabled = (sheets.at(-1)?.sheet ?? 0) >= (pages?.sheet_count ?? 0);
    fill(this.#scroller, ...children);
    this.element.removeAttribute("aria-busy");
    this.#reveal();
  }

  /** Scrolls this view alone, never the page around it. */
  #reveal() {
    const scroller = this.#scroller;
    scroller.scrollTo(0, 0);
    const target = scroller.querySelector(".qp-box-changed") ?? scroller.querySelector(".qp-box, mark");
    if (!target) return;
    const [box, view] = [target.getBoundingClientRect(), scroller.getBoundingClientRect()];
    scroller.scrollTo(box.left + box.width / 2 - view.left - view.width / 2, box.top - view.top - view.height / 3);
  }
}
