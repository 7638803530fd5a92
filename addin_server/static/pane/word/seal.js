/**
 * Tells our comments from other people's, and sees when someone has typed in one.
 *
 * Word lets anyone edit any comment and can rename every author, so each of ours ends in a checksum of its own words.
 * parsers/formats/word/seals.py reads and writes the same seal.
 */

/** This begins a comment made through Word, which puts the lawyer's name on it. */
const PREFIX = "Quoteproof · ";
/** This is the author of a comment written into the file. */
const AUTHOR = "Quoteproof";
/** Word's "remove personal information" gives every author this name. */
const ANONYMOUS = "Author";
const SEAL = /\[QP [0-9a-f]{6}\]/g;
/** Word changes line ends, spaces and special hyphens when it stores a comment, so a seal leaves them out. */
const UNSEALED = /[\s\x00-\x1f\x85\xad\u2011]/g;
/** Every heading of ours begins with two words in capitals. */
const HEADING = /^[A-Z]{2,} [A-Z]{2,}/;

/**
 * @typedef {object} Origin
 * @property {string} seal  It stands for the words that we wrote, whatever was typed in since.
 * @property {boolean} untouched  Nobody has typed in it.
 * @property {string} text
 */

/** Returns the seal of a comment's words. @param {string} text */
export function sealOf(text) {
  const sum = crc32(new TextEncoder().encode(text.replace(UNSEALED, "")));
  return `[QP ${sum.toString(16).padStart(8, "0").slice(2)}]`;
}

/**
 * Returns a comment as it is given to Word. One of one line stays so. In a longer one the seal stands apart, so that it
 * is not copied with a correction.
 * @param {string} text
 */
export const sealed = (text) => `${PREFIX}${text}${text.includes("\n") ? "\n" : " "}${sealOf(text)}`;

/**
 * Returns what we wrote of a comment, or null if it is someone else's.
 * @param {string} author @param {string} content
 * @returns {Origin | null}
 */
export function originOf(author, content) {
  const words = content.replace(/[\s\x00-\x1f]+/g, " ").trim();
  const text = words.startsWith(PREFIX) ? words.slice(PREFIX.length) : words;
  const seal = text.match(SEAL)?.at(-1);
  if (seal && (author === AUTHOR || author === ANONYMOUS || words.includes(PREFIX)))
    return { seal, text, untouched: text.endsWith(seal) && sealOf(text.slice(0, -seal.length)) === seal };
  // Earlier versions wrote no seal. Part of one shows that it was typed over.
  const signed = (author === AUTHOR || text !== words) && HEADING.test(text);
  return signed ? { seal: sealOf(text), text, untouched: !text.includes("[QP") } : null;
}

const CRC_TABLE = Uint32Array.from({ length: 256 }, (_, value) => {
  for (let bit = 0; bit < 8; bit++) value = value & 1 ? 0xedb88320 ^ (value >>> 1) : value >>> 1;
  return value;
});

/** Returns the checksum that ZIP uses. @param {Uint8Array} data */
export const crc32 = (data) => ~data.reduce((crc, byte) => CRC_TABLE[(crc ^ byte) & 0xff] ^ (crc >>> 8), -1) >>> 0;
