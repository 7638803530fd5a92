/** Defines a screen that outlives a check, so that the reader's place and choices do too. */

import { fill, h } from "../shared/dom.js";
import { messageOf } from "./dialogs.js";
import { banner } from "./notices.js";

/** @template Data */
export class Panel {
  element = h("div", { class: "sheet" });
  #drawn = "";
  #latest = 0;

  /** @param {import("./session.js").Session} session */
  constructor(session) {
    this.session = session;
  }

  /** Fetches all that the screen shows. @returns {Promise<Data>} */
  fetch() {
    throw new TypeError("A panel must say what it fetches.");
  }

  /** Fills the element. @param {Data} data */
  draw(data) {
    throw new TypeError(`A panel must say how it draws ${data}.`);
  }

  /** Draws the screen again if what it shows has changed, keeping the focus. It never rejects. @param {boolean} [always] */
  async refresh(always = false) {
    const mine = ++this.#latest;
    try {
      const data = await this.fetch();
      if (mine !== this.#latest || (!always && JSON.stringify(data) === this.#drawn)) return;
      this.#drawn = JSON.stringify(data);
      const focused = document.activeElement?.getAttribute("aria-label");
      this.draw(data);
      for (const control of focused ? this.element.querySelectorAll("select, button") : []) {
        if (control instanceof HTMLElement && control.getAttribute("aria-label") === focused) control.focus({ preventScroll: true });
      }
    } catch (error) {
      if (mine !== this.#latest) return;
      this.#drawn = "";
      fill(this.element, banner("error", messageOf(error)));
    }
  }
}
