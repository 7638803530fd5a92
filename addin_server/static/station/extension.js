/** What a screen or action that is added to the station is given, and must provide. */

/** @import {Check, Item, Matter, Results} from "../shared/types.js" */

/**
 * @typedef {object} Context
 * @property {Matter} matter
 * @property {Results} results  Of the check on show; `results.check` is its id.
 * @property {string} reviewer  The name in the station's header.
 * @property {() => Promise<void>} reload  Fetches the results again, and redraws.
 * @property {(check?: Check) => Promise<void>} recheck  Follows a check that the server started, or starts one.
 * @property {(subject: string) => void} select  Shows an item on the review screen.
 * @property {(message: string) => void} say  Shows a short message, and announces it.
 * @property {(question: Question) => Promise<string | null>} ask  Null when the person cancels.
 */

/** @typedef {{title: string, label: string, confirm: string, optional?: boolean, value?: string}} Question */

/**
 * A tab. An error that `render` throws is shown in its place.
 * @typedef {object} Screen
 * @property {string} id
 * @property {string} title
 * @property {(container: HTMLElement, context: Context) => unknown} render
 * @property {(container: HTMLElement) => unknown} [overview]  Makes it a tab of the matters page too, with no check.
 */

/**
 * A button under an item. An error that `run` throws is shown to the person.
 * @typedef {object} ItemAction
 * @property {string} title
 * @property {string} [key]
 * @property {(item: Item) => boolean} applies
 * @property {(item: Item, context: Context) => unknown} run
 */

export {};
