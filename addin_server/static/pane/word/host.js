/** Says what this Word can do, and asks it many things at once when any one of them may fail. */

/** @param {string} version  Of the WordApi requirement set. */
const has = (version) => Office.context.requirements.isSetSupported("WordApi", version);

export const can = {
  joinRanges: () => has("1.3"),
  comment: () => has("1.4"),
  readNotes: () => has("1.5"),
  readVisibleText: () => has("1.7"),
  /** Not on the web, where a new document is a new file in the cloud. */
  openDocuments: () => has("1.3") && Office.context.platform !== Office.PlatformType.OfficeOnline,
  /** A link to a download does nothing in Word for Mac, which shares its browser with the iPad. */
  download: () => ![Office.PlatformType.Mac, Office.PlatformType.iOS].includes(Office.context.platform),
};

const BATCH = 200;

/**
 * Queues reads for each item and syncs. One refusal fails a whole batch, so a failed batch is halved until the refusal
 * stands alone; that item's answer is undefined.
 * @template T, R
 * @param {Word.RequestContext} context @param {T[]} items @param {(item: T) => R} queue  Must not write.
 * @returns {Promise<(R | undefined)[]>}
 */
export async function askEach(context, items, queue) {
  if (!items.length) return [];
  if (items.length <= BATCH) {
    try {
      const answers = items.map(queue);
      await context.sync();
      return answers;
    } catch (error) {
      refusal(error);
      if (items.length === 1) return [undefined];
    }
  }
  const half = Math.ceil(items.length / 2);
  return [
    ...(await askEach(context, items.slice(0, half), queue)),
    ...(await askEach(context, items.slice(half), queue)),
  ];
}

/**
 * Returns Word's code for a call that it refused. Any other error is a fault of ours, and is thrown again.
 * @param {unknown} error
 */
export function refusal(error) {
  if (error instanceof OfficeExtension.Error) return error.code;
  throw error;
}

/**
 * Opens an address in the user's own browser.
 * @param {string} address
 */
export function openOutside(address) {
  if (Office.context.requirements.isSetSupported("OpenBrowserWindowApi", "1.1"))
    Office.context.ui.openBrowserWindow(address);
  else window.open(address, "_blank", "noopener");
}
