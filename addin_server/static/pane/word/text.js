/**
 * Compares the checked text with Word's. The two differ in ways that are nobody's edit: Word's has control characters
 * for notes, comments and fields, and its own idea of spaces, hyphens and symbols. So both are reduced to a key.
 */

/** What a key keeps: words, numbers, and the punctuation that can change a verdict. */
const KEPT = String.raw`\p{L}\p{N}\p{M}\[\]….,;:?!$%*`;
const KEPT_CHARACTER = new RegExp(`[${KEPT}]`, "gu");
const DROPPED = new RegExp(`[^${KEPT}]+`, "gu");
/** What every Word searches for literally: no quotation mark, caret, dash, odd space or control character. */
const SEARCHABLE = new RegExp(`[${KEPT} ()]`, "u");
/** Characters. Far below Word's cap of 255, since a long snippet is likelier to cross something invisible. */
const SNIPPET = 32;
const [FIELD, RESULT, FIELD_END] = ["\x13", "\x14", "\x15"];

/**
 * Leaves one control character where each field code stood. Fields nest, and a range may begin or end inside one.
 * @param {string} text
 */
function withoutCodes(text) {
  /** @type {boolean[]} Whether each open field is still in its code. */
  const open = [];
  let kept = "";
  for (const piece of text.split(/([\x13-\x15])/)) {
    if (piece === FIELD || piece === RESULT || piece === FIELD_END) {
      if (piece !== FIELD) open.pop();
      if (piece !== FIELD_END) open.push(piece === FIELD);
      kept += FIELD_END;
    } else if (!open.includes(true)) kept += piece;
  }
  return kept;
}

/** @param {string} text */
export const key = (text) => withoutCodes(text).replace(DROPPED, "");

/**
 * Returns what finds each end of a stretch of a paragraph, longest first. A tracked deletion can fall
 * anywhere and no search crosses one, so the last resort is a single character.
 * @param {string} text  The paragraph, as Word gives it.
 * @param {number} from @param {number} to  Offsets into its key.
 */
export function snippets(text, from, to) {
  const plain = withoutCodes(text);
  const indexes = [...plain.matchAll(KEPT_CHARACTER)].flatMap(({ 0: kept, index }) =>
    Array.from({ length: kept.length }, (_, unit) => index + unit),
  );
  const [start, end] = [indexes[from], indexes[to - 1] + 1];
  const words = plain.slice(start, end);
  const closesParenthesis = plain[end] === ")" && words.lastIndexOf("(") > words.lastIndexOf(")");
  const characters = [...words, ...(closesParenthesis ? ")" : "")];
  return {
    first: shortening(characters).map((each) => each.join("")),
    last: shortening(characters.reverse())
      .map((each) => each.reverse().join(""))
      .concat(closesParenthesis ? [...words].slice(-1) : [])
      .filter(key),
  };
}

/** @param {string[]} characters */
function shortening(characters) {
  /** @param {(character: string) => boolean} fits */
  const reach = (fits) => {
    let length = 1;
    while (length < Math.min(SNIPPET, characters.length) && fits(characters[length])) length++;
    while (characters[length - 1] === " ") length--;
    return length;
  };
  const lengths = [reach((each) => SEARCHABLE.test(each)), reach((each) => each !== " " && SEARCHABLE.test(each)), 1];
  return [...new Set(lengths)].map((length) => characters.slice(0, length));
}
