// Emphasis, code and links within a line. A mark that may be part of a face, a sum or a name stays as it was typed.
import { h } from "../core/dom.js";
import w from "../words/common.js";

const ESCAPE = /\\[`*~[\]]|\\\\(?=\*)|\\_(?=[\p{L}\p{N}])|(?<=[\p{L}\p{N}])\\_/u; // ¯\_(ツ)_/¯ has no escape.
const CODE = /`(?![)・･´ω∀Д])[^`\n]+`/u; // Two of (´・ω・`) enclose no code.
const LINK = /!?\[[^[\]\n]*\]\(https?:\/\/[^\s()[\]]+\)|https?:\/\/[^\s<>()*]*[^\s<>()*.,!?'"]/u;
// These are *^^*, *_* and (*´▽`*).
const FACE =
  /\*\^[^\s*]{0,3}\^\*|(?<![\p{L}\p{N}*])\*[-_.oO0ㅁㅇㅅㅂ]\*(?!\*)|\(\*[\^´`≧>°ﾟ゜・･_-][^\s*()]{0,5}\*?\)/u;
const MARK = /\*+|_+|~~+/u;
const TOKEN = new RegExp([ESCAPE, CODE, LINK, FACE, MARK].map((each) => each.source).join("|"), "gu");

const MARKS = { "*": "em", _: "em", "**": "strong", __: "strong", "***": "strong.both", "~~": "del" };
const DEEPEST = 8;
const GLIMPSE = 12;
const LETTER = /[\p{L}\p{N}]/u;
/** Emphasis begins with a word, perhaps after a little punctuation, or with a pause or a sign such as ♪. */
const WORDS = /^(?:["'“‘「『《〈([{<*_~`\\¿¡$#@+—–-]{0,5}(?:[\p{L}\p{N}\p{Sc}…?!]|\.\.)|\p{So})/u;

/** `ahead` is the first few characters after the mark. */
function opens(mark, before, ahead) {
  if (!WORDS.test(ahead)) return false;
  if (mark === "~~") return !before.trim(); // In Korean, 안녕~~ is a tone of voice.
  if (mark[0] === "_") return /[\s"'“‘(*[]/.test(before) && /^["'“‘*]*[\p{L}\p{N}]/u.test(ahead);
  // Korean puts no space around an *action*. Elsewhere, a star within a word or a sum is only a star.
  if (LETTER.test(before) && /^\d/.test(ahead)) return false;
  return !/[A-Za-z\d)\]]/.test(before) || /^(?![A-Za-z])\p{L}/u.test(ahead);
}

function closes(mark, before, after, inside) {
  if (mark === "__" && /^\w+$/.test(inside)) return false; // This is a name such as __init__.
  if (mark[0] === "_") return !LETTER.test(after) && before !== after && /[\p{L}\p{N}.,!?…"'”’)*~]/u.test(before);
  return Boolean(before.trim() || !after.trim()) && !(/[\d)]/.test(before) && /[\d(]/.test(after));
}

const link = (href, text) => h("a", { href, title: href, target: "_blank", rel: "noopener noreferrer nofollow" }, text);

function atom(token) {
  if (token[0] === "\\") return token[1];
  if (token[0] === "`") return h("code", token.slice(1, -1));
  if (token[0] === "h") return link(token, token);
  const [, image, text, href] = /^(!?)\[(.*)\]\((.*)\)$/s.exec(token) ?? [];
  return href ? link(href, image ? w.image(text) : text || href) : token;
}

/** While a reply is `unfinished`, an open *action already looks like one. */
export function inline(text, unfinished) {
  const open = [{ parts: [] }];
  const add = (...parts) => open.at(-1).parts.push(...parts);
  const close = (formatted) => {
    const { mark, parts } = open.pop();
    add(formatted ? h(MARKS[mark], parts) : [mark, parts]);
  };
  let at = 0;
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    add(text.slice(at, index));
    at = index + token.length;
    const [before, after, last] = [text[index - 1] ?? " ", text[at] ?? " ", open.at(-1)];
    if (!MARKS[token]) add(atom(token));
    else if (last.mark === token && closes(token, before, after, text.slice(last.at, index))) close(true);
    else if (open.length > 2 && last.mark + open.at(-2).mark === token && last.mark !== open.at(-2).mark) {
      close(true);
      close(true);
    } else if (open.length < DEEPEST && opens(token, before, text.slice(at, at + GLIMPSE)))
      open.push({ mark: token, at, parts: [] });
    else add(token);
  }
  add(text.slice(at));
  while (open.length > 1) close(unfinished && open.at(-1).mark[0] === "*");
  return open[0].parts;
}
