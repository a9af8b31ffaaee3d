// Formats emphasis, code and links within a line. A mark that may belong to an emoticon, a sum or a name stays text.
import { h } from "../core/dom.js";
import w from "../words/common.js";

const ESCAPE = /\\[`*~[\]]|\\\\(?=\*)|\\_(?=[\p{L}\p{N}])|(?<=[\p{L}\p{N}])\\_/u; // ¯\_(ツ)_/¯ has no escape.
const CODE = /`(?![)・･´ω∀Д])[^`\n]+`/u; // The text between two (´・ω・`) is not code.
const LINK = /!?\[[^[\]\n]*\]\(https?:\/\/[^\s()[\]]+\)|https?:\/\/[^\s<>()*]*[^\s<>()*.,!?'"]/u;
// This matches emoticons such as *^^*, *_* and (*´▽`*).
const EMOTICON =
  /\*\^[^\s*]{0,3}\^\*|(?<![\p{L}\p{N}*])\*[-_.oO0ㅁㅇㅅㅂ]\*(?!\*)|\(\*[\^´`≧>°ﾟ゜・･_-][^\s*()]{0,5}\*?\)/u;
const MARK = /\*+|_+|~~+/u;
const TOKEN = new RegExp([ESCAPE, CODE, LINK, EMOTICON, MARK].map((each) => each.source).join("|"), "gu");

/** @type {Record<string, "em" | "strong" | "strong.both" | "del">} */
const MARKS = { "*": "em", _: "em", "**": "strong", __: "strong", "***": "strong.both", "~~": "del" };
const MAX_DEPTH = 8;
const LOOKAHEAD = 12;
const LETTER = /[\p{L}\p{N}]/u;
/** Emphasis begins with a word, perhaps after a little punctuation, or with a pause or a sign such as ♪. */
const WORDS = /^(?:["'“‘「『《〈([{<*_~`\\¿¡$#@+—–-]{0,5}(?:[\p{L}\p{N}\p{Sc}…?!]|\.\.)|\p{So})/u;

/**
 * Returns true if the mark starts emphasis. `ahead` is the first few characters after it.
 * @param {string} mark
 * @param {string} before
 * @param {string} ahead
 */
function opens(mark, before, ahead) {
  if (!WORDS.test(ahead)) return false;
  if (mark === "~~") return !before.trim(); // In Korean, 안녕~~ is a tone of voice.
  if (mark[0] === "_") return /[\s"'“‘(*[]/.test(before) && /^["'“‘*]*[\p{L}\p{N}]/u.test(ahead);
  // Korean puts no space around an *action*. Elsewhere, a star within a word or a sum is only a star.
  if (LETTER.test(before) && /^\d/.test(ahead)) return false;
  return !/[A-Za-z\d)\]]/.test(before) || /^(?![A-Za-z])\p{L}/u.test(ahead);
}

/**
 * @param {string} mark
 * @param {string} before
 * @param {string} after
 * @param {string} inside
 */
function closes(mark, before, after, inside) {
  if (mark === "__" && /^\w+$/.test(inside)) return false; // This is a name such as __init__.
  if (mark[0] === "_") return !LETTER.test(after) && before !== after && /[\p{L}\p{N}.,!?…"'”’)*~]/u.test(before);
  return Boolean(before.trim() || !after.trim()) && !(/[\d)]/.test(before) && /[\d(]/.test(after));
}

/**
 * @param {string} href
 * @param {string} text
 */
const link = (href, text) => h("a", { href, title: href, target: "_blank", rel: "noopener noreferrer nofollow" }, text);

/** @param {string} token */
function renderToken(token) {
  if (token[0] === "\\") return token[1];
  if (token[0] === "`") return h("code", token.slice(1, -1));
  if (token[0] === "h") return link(token, token);
  const [, image, text, href] = /^(!?)\[(.*)\]\((.*)\)$/s.exec(token) ?? [];
  return href ? link(href, image ? w.image(text) : text || href) : token;
}

/**
 * While a reply is `unfinished`, an open *action already looks like one.
 * @param {string} text
 * @param {boolean} [unfinished]
 */
export function inline(text, unfinished = false) {
  /** @type {{ mark: string, at: number, parts: Child[] }[]} */
  const open = [{ mark: "", at: 0, parts: [] }];
  const innermost = () => open[open.length - 1];
  /** @param {Child} part */
  const add = (part) => innermost().parts.push(part);
  /** @param {boolean} formatted */
  const close = (formatted) => {
    const { mark, parts } = innermost();
    open.pop();
    add(formatted ? h(MARKS[mark], parts) : [mark, parts]);
  };
  let at = 0;
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    add(text.slice(at, index));
    at = index + token.length;
    const [before, after, last] = [text[index - 1] ?? " ", text[at] ?? " ", innermost()];
    if (!MARKS[token]) add(renderToken(token));
    else if (last.mark === token && closes(token, before, after, text.slice(last.at, index))) close(true);
    else if (
      open.length > 2 &&
      last.mark + open[open.length - 2].mark === token &&
      last.mark !== open[open.length - 2].mark
    ) {
      close(true);
      close(true);
    } else if (open.length < MAX_DEPTH && opens(token, before, text.slice(at, at + LOOKAHEAD)))
      open.push({ mark: token, at, parts: [] });
    else add(token);
  }
  add(text.slice(at));
  while (open.length > 1) close(unfinished && innermost().mark[0] === "*");
  return open[0].parts;
}
