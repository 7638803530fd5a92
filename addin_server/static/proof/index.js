/** Lists the station's screens and actions for sign-off, disputes, audits and error rates. */

import { ask } from "../station/dialogs.js";
import { auditScreen } from "./audit.js";
import { onCheck } from "./parts.js";
import { qualityScreen } from "./quality.js";
import { signOffScreen } from "./signoff.js";

/** @type {import("../station/extension.js").Screen[]} */
export const screens = [
  { id: "audit", title: "Audit", render: auditScreen },
  { id: "signoff", title: "Sign-off", render: signOffScreen },
  { id: "quality", title: "Quality", render: qualityScreen, overview: qualityScreen },
];

/** @type {import("../station/extension.js").ItemAction[]} */
export const actions = [
  {
    title: "Dispute this result",
    applies: () => true,
    async run(item, context) {
      const label = "What looks wrong? The check runs again at once, against the same source.";
      const answer = { message: "", check: undefined };
      const send = async (/** @type {string} */ reason) =>
        Object.assign(answer, await onCheck(context, "POST", `items/${item.subject}/dispute`, { reason }));
      if ((await ask({ title: "Dispute this result", label, confirm: "Check again", optional: true }, send)) === null) return;
      context.say(answer.message);
      await (answer.check ? context.recheck(answer.check) : context.reload());
    },
  },
];
