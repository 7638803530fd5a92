/** Finds the matter that the open document belongs to: by its content when its name and folder say nothing. */

import * as api from "../shared/api.js";
import { until } from "./activity.js";
import { documentBytes, documentName } from "./word/file.js";

/** @import {Results} from "../shared/types.js" */
/** @import {Activity} from "./activity.js" */
/** @import {Setup} from "./setup.js" */

const NAME_TAKEN = 409;

export class Belonging {
  /** @type {{matter: string, brief: string, same: boolean} | null} The person said this before the check could ask. */
  #answer = null;

  /** @param {Setup} setup @param {Activity} activity */
  constructor(setup, activity) {
    this.setup = setup;
    this.activity = activity;
  }

  /**
   * Returns the matter's id, making a new one only now that there is something to put in it. When the person must be
   * asked first, it returns null, and their answer calls `again`.
   * @param {AbortSignal} signal @param {() => unknown} again @param {Blob} [bytes]  It is the document.
   */
  async matter(signal, again, bytes) {
    if (this.setup.guessed && !(await this.#recognise(signal, again, bytes))) return null;
    if (!this.setup.current && !(await this.#create(signal, again))) return null;
    return this.setup.keep();
  }

  /** Returns results that have the answer which the person gave already. @param {Results} results */
  async answered(results) {
    const [answer, { question, check }] = [this.#answer, results];
    this.#answer = null;
    if (!answer || question?.brief !== answer.brief) return results;
    if (answer.same && results.matter !== answer.matter) return results;
    await api.answerDraft(check, answer.same);
    return api.results(check);
  }

  /**
   * Chooses the matter of the brief that this is a draft of, and says whether the work may go on.
   * @param {AbortSignal} signal @param {() => unknown} again @param {Blob} [bytes]
   */
  async #recognise(signal, again, bytes) {
    const kin = await until(signal, api.whose(documentName(), bytes ?? (await documentBytes()).bytes));
    if (!kin || kin.matter === this.setup.current?.id) return true;
    await until(signal, this.setup.refresh());
    const which = `a draft of ${kin.brief} in the matter “${kin.matter_name}”`;
    if (kin.certainty === "same") {
      this.setup.choose(kin.matter, kin.options);
      this.activity.say({ tone: "note", text: `This is ${which}, so that matter is used.` });
      return true;
    }
    /** @param {boolean} same */
    const answer = (same) => () => {
      this.#answer = { matter: kin.matter, brief: kin.brief, same };
      if (same) this.setup.choose(kin.matter, kin.options);
      else this.setup.confirm();
      return again();
    };
    const offers = [
      { label: "Yes, use that matter", run: answer(true) },
      { label: "No, it is another brief", run: answer(false) },
    ];
    this.activity.say({ tone: "note", text: `Is this ${which}? ${kin.why}`, offers });
    return false;
  }

  /**
   * Makes the new matter and says whether it could, since one of the same name is joined only when the person says so.
   * @param {AbortSignal} signal @param {() => unknown} again
   */
  async #create(signal, again) {
    const name = this.setup.newName;
    try {
      this.setup.adopt(await until(signal, api.newMatter(name)));
      return true;
    } catch (error) {
      if (!(error instanceof api.ApiError && error.status === NAME_TAKEN)) throw error;
      await until(signal, this.setup.refresh());
      const taken = this.setup.named(name);
      const offers = taken && [{ label: "Add to it", run: () => (this.setup.choose(taken.id), again()) }];
      this.setup.open();
      this.activity.say({ tone: "warning", text: error.message, offers });
      return false;
    }
  }
}
