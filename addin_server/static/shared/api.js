/** The client of the local API. Every failure is an `ApiError` whose message is fit to show. */

/** @import {Action, Check, Matter, Pages, Results, Saved, Status, Switches, Table} from "./types.js" */

const KEPT_AS = "quoteproof.token";
const TOKEN_IN_ADDRESS = /[?#&]token=([\w-]+)/;

/** The `status` of a request that its own signal stopped. */
export const STOPPED = -1;

export class ApiError extends Error {
  /**
   * @param {string} message
   * @param {number} status  0 when the server did not answer; 401 when the token is missing or wrong.
   */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/**
 * Reads a value that this browser keeps. Storage can be switched off, as it often is in a frame.
 * @param {string} key
 */
export function recall(key) {
  try {
    return localStorage.getItem(key) ?? "";
  } catch {
    return "";
  }
}

/** @param {string} key @param {string} value */
export function remember(key, value) {
  try {
    localStorage.setItem(key, value);
  } catch {
    // It then lasts as long as the page does.
  }
}

let token = recall(KEPT_AS);

/** @param {string} text  The address that `quoteproof serve` prints, or the bare token. */
export function connect(text) {
  token = TOKEN_IN_ADDRESS.exec(text)?.[1] ?? text.replace(/[^\w-]/g, "");
  remember(KEPT_AS, token);
}

if (TOKEN_IN_ADDRESS.test(location.href)) connect(location.href);

/**
 * An address that opens the station in another window, at a brief if one is given.
 * @param {{matter?: string, brief?: string}} [at]
 */
export function stationAddress(at = {}) {
  return `${location.origin}/#${new URLSearchParams({ token, ...at })}`;
}

/**
 * @param {string} method
 * @param {string} path  From the root: `/api/v1/status`.
 * @param {Blob | object} [body]  A Blob is sent as it is, and anything else as JSON.
 * @param {AbortSignal} [signal]  Gives up on a server that does not answer.
 */
async function send(method, path, body, signal) {
  /** @type {Record<string, string>} */
  const headers = { Authorization: `Bearer ${token}` };
  if (body) headers["Content-Type"] = body instanceof Blob ? "application/octet-stream" : "application/json";
  let response;
  try {
    const sent = body instanceof Blob ? body : body && JSON.stringify(body);
    response = await fetch(path, { method, headers, body: sent, signal });
  } catch {
    if (signal?.reason?.name === "AbortError") throw new ApiError("Stopped.", STOPPED);
    throw new ApiError("Quoteproof is not answering on this computer. Start it, then try again.", 0);
  }
  if (response.ok) return response;
  const said = await response.json().catch(() => ({}));
  throw new ApiError(said.error ?? `Quoteproof answered with status ${response.status}. Try again.`, response.status);
}

/**
 * Any route that answers with JSON.
 * @param {string} method @param {string} path @param {Blob | object} [body] @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export async function request(method, path, body, signal) {
  return (await send(method, path, body, signal)).json();
}

/**
 * Any route that answers with a file.
 * @param {string} path
 */
export async function file(path) {
  return (await send("GET", path)).blob();
}

/**
 * Hands a file to the browser to save.
 * @param {Blob} blob @param {string} name
 */
export function save(blob, name) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** @param {string[]} parts */
export const route = (...parts) => `/api/v1/${parts.map(encodeURIComponent).join("/")}`;

/** @param {Record<string, boolean | number | string | null | undefined>} values */
export function query(values) {
  const given = Object.entries(values).filter(([, value]) => value !== undefined && value !== null);
  const pairs = given.map(([name, value]) => [name, typeof value === "string" ? value : String(Number(value))]);
  return given.length ? `?${new URLSearchParams(pairs)}` : "";
}

/** @type {Promise<number> | undefined} */
let uploadLimit;

/**
 * A browser reports a refused upload as a lost connection, so the size is checked here first.
 * @param {Blob} blob @param {string} name
 */
export async function withinLimit(blob, name) {
  uploadLimit ??= status().then((said) => said.upload_bytes);
  const limit = await uploadLimit.catch((error) => {
    uploadLimit = undefined;
    throw error;
  });
  if (blob.size <= limit) return blob;
  throw new ApiError(
    `${name} is over ${Math.round(limit / 2 ** 20)} MB; copy it into the matter's folder instead.`,
    413,
  );
}

/** @returns {Promise<Status>} */
export const status = () => request("GET", route("status"));

/** @returns {Promise<Matter[]>} */
export const matters = async () => (await request("GET", route("matters"))).matters;

/** @param {string} id @param {AbortSignal} [signal] @returns {Promise<Matter>} */
export const matter = (id, signal) => request("GET", route("matters", id), undefined, signal);

/** @param {string} name @returns {Promise<Matter>} */
export const createMatter = (name) => request("POST", route("matters"), { name });

/** Makes a matter, and fails with status 409 if one has that name. @param {string} name @returns {Promise<Matter>} */
export const newMatter = (name) => request("POST", route("matters"), { name, new: true });

/** Makes the sample matter, or finds it. @returns {Promise<Matter>} */
export const sampleMatter = () => request("POST", route("sample"));

/**
 * Says which known brief a document is a draft of, and records nothing.
 * @param {string} name @param {Blob} bytes @param {AbortSignal} [signal]
 * @returns {Promise<import("./types.js").Kin | null>}
 */
export const whose = async (name, bytes, signal) =>
  (await request("POST", route("drafts") + query({ name }), await withinLimit(bytes, name), signal)).draft;

/** @param {string} matter @param {File} source @returns {Promise<{name: string}>} */
export const addSource = async (matter, source) =>
  request("PUT", route("matters", matter, "sources", source.name), await withinLimit(source, source.name));

/** @param {string} matter @param {File} brief @returns {Promise<{name: string}>} */
export const addBrief = async (matter, brief) =>
  request("PUT", route("matters", matter, "briefs", brief.name), await withinLimit(brief, brief.name));

/**
 * @param {string} matter @param {string} brief @param {Switches} [switches]
 * @param {Blob} [bytes]  The open document. Without it, the matter's file of that name is checked.
 * @param {AbortSignal} [signal]
 * @returns {Promise<Check>}
 */
export const startCheck = async (matter, brief, switches = {}, bytes = undefined, signal = undefined) =>
  request(
    "POST",
    route("matters", matter, "briefs", brief, "checks") + query(switches),
    bytes && (await withinLimit(bytes, brief)),
    signal,
  );

/**
 * Resolves when the check is done, has failed or was cancelled.
 * @param {Check} check @param {(check: Check) => void} [onProgress] @param {AbortSignal} [signal]
 * @returns {Promise<Check>}
 */
export async function follow(check, onProgress, signal) {
  while (check.state === "queued" || check.state === "running") {
    onProgress?.(check);
    check = await request("GET", route("checks", check.id) + query({ wait: true }), undefined, signal);
  }
  return check;
}

/** Checks the same brief again. @param {string} check @param {Switches} switches @returns {Promise<Check>} */
export const checkAgain = (check, switches) => request("POST", route("checks", check, "again") + query(switches));

/** @param {string} check @returns {Promise<Check>} */
export const cancel = (check) => request("DELETE", route("checks", check));

/** @param {string} check @returns {Promise<Results>} */
export const results = (check) => request("GET", route("checks", check, "results"));

/** @param {string} check */
export const commentedCopy = (check) => file(route("checks", check, "copy"));

/** @param {string} check @param {boolean} pictures */
export const report = (check, pictures) => file(route("checks", check, "report") + query({ pictures }));

/** @param {string} check @param {string} subject @param {{passage?: number, sheet?: number, best?: number, cited?: boolean, nearest?: boolean}} [which] @returns {Promise<Pages>} */
export const pages = (check, subject, which = {}) =>
  request("GET", route("checks", check, "items", subject, "pages") + query(which));

/**
 * @param {string} check @param {string} subject @param {{action: Action, reason?: string, who?: string}} decision
 * @returns {Promise<Results>}
 */
export const decide = (check, subject, decision) =>
  request("PUT", route("checks", check, "items", subject, "decision"), decision);

/** @param {string} check @param {string} subject @param {string} [who] @returns {Promise<Results>} */
export const withdraw = (check, subject, who = "") =>
  request("DELETE", `${route("checks", check, "items", subject, "decision")}?${new URLSearchParams({ who })}`);

/** @param {string} check @returns {Promise<Table>} */
export const table = (check) => request("GET", route("checks", check, "table"));

/** @param {string} check @param {{authority: string, file: string, status: string}} row @returns {Promise<Table>} */
export const editTable = (check, row) => request("PUT", route("checks", check, "table"), row);

/** Accepts every row whose match is firm. @param {string} check @returns {Promise<Table>} */
export const acceptFirm = (check) => request("POST", route("checks", check, "table", "firm"));

/** Answers the results' `question`. Fetch the results again after it. @param {string} check @param {boolean} same */
export const answerDraft = (check, same) => request("PUT", route("checks", check, "draft"), { same });

/** @param {string} check @param {string} subject @returns {Promise<{title: string, lines: string[]}[]>} */
export const why = async (check, subject) =>
  (await request("GET", route("checks", check, "items", subject, "why"))).sections;

/** @param {string} check @param {string} subject @returns {Promise<import("./types.js").Best>} */
export const bestPassages = (check, subject) => request("GET", route("checks", check, "items", subject, "passages"));

/**
 * Returns the errors that a running check has met so far. A later source may overturn them.
 * @param {string} check @returns {Promise<import("./types.js").Item[]>}
 */
export const early = async (check) => (await request("GET", route("checks", check, "early"))).items;

/** @param {string} check @returns {Promise<import("./types.js").PullList>} */
export const pullList = (check) => request("GET", route("checks", check, "pull-list"));

/** @param {string} check @param {{whole?: boolean, verdicts?: boolean}} [kind] */
export const binder = (check, kind = {}) => file(route("checks", check, "binder") + query(kind));

/**
 * Saves the binder in the matter's checked folder.
 * @param {string} check @param {{whole?: boolean, verdicts?: boolean}} [kind] @returns {Promise<Saved>}
 */
export const saveBinder = (check, kind = {}) => request("POST", route("checks", check, "binder") + query(kind));

/**
 * Checks a document as it is now, and saves its commented copy in the matter's checked folder.
 * @param {string} matter @param {string} brief @param {Blob} bytes @param {Switches} [switches] @param {AbortSignal} [signal]
 * @returns {Promise<Saved & {check: Check}>}
 */
export async function saveCommented(matter, brief, bytes, switches = {}, signal = undefined) {
  const path = route("matters", matter, "briefs", brief, "copies", "commented") + query(switches);
  return request("POST", path, await withinLimit(bytes, brief), signal);
}

/**
 * Saves a copy without our comments, and with everyone else's words, in the matter's checked folder.
 * @param {string} matter @param {string} brief @param {Blob} bytes @param {AbortSignal} [signal]
 * @returns {Promise<Saved & {removed: number, remaining: number}>}
 */
export const saveClean = async (matter, brief, bytes, signal) =>
  request("POST", route("matters", matter, "briefs", brief, "copies", "clean"), await withinLimit(bytes, brief), signal);
