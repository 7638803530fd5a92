/** Shows a checked passage in the open document. */

import { anchors } from "./anchor.js";
import { can, refusal } from "./host.js";
import { read } from "./story.js";

/** @import {Place} from "../../shared/types.js" */
/** @import {Checked} from "./checked.js" */
/** @import {Reachable} from "./story.js" */
/** @import {Span} from "./stream.js" */

/**
 * @typedef {"selected" | "changed" | "lost" | "refused"} Selection
 * `changed` is selected too, but the words or those beside them are no longer the ones that were checked.
 */

let latest = 0;

/**
 * @param {Checked} checked @param {Place} place
 * @returns {Promise<Selection>}
 */
export async function select(checked, place) {
  const mine = ++latest;
  /** @param {Reachable} story @param {Span} was @returns {Promise<Selection>} */
  const within = (story, was) =>
    Word.run(async (context) => {
      const live = await read(context, story);
      const unchanged = checked.find(story, was, live.stream);
      const span = unchanged ?? (was[0] < was[1] && checked.stream(story).guess(was, live.stream));
      if (!span) return "lost";
      const [{ range, lines }] = await anchors(context, live, [span]);
      if (mine === latest) (range ?? lines[0].paragraph).select();
      await context.sync();
      return unchanged ? "selected" : "changed";
    }).catch((error) => (refusal(error), "refused"));

  const story = checked.story(place);
  if (story === "body") return within(story, checked.span(place));
  const inNote = story !== "text_box" && can.readNotes() ? await within(story, checked.span(place)) : "refused";
  return inNote === "refused" ? within("body", checked.mark(place)) : inNote;
}
