// The Markdown that chats use, as elements. HTML stays text, and an image is only ever a link.
import { h } from "../core/dom.js";
import w from "../words/common.js";

const TOKEN =
  /\\[\\`*_~[\]]|`[^`\n]+`|!?\[[^[\]\n]*\]\(https?:\/\/[^\s()[\]]+\)|https?:\/\/[^\s<>()*]*[^\s<>()*.,!?'"]|\*+|_+|~~+/g;
const MARKS = { "*": "em", _: "em", "**": "strong", __: "strong", "***": "strong.both", "~~": "del" };
const LETTER = /[\p{L}\p{N}]/u;
const DEEPEST = 8;

const link = (href, text) => h("a", { href, title: href, target: "_blank", rel: "noopener noreferrer nofollow" }, text);

function atom(token) {
  if (token[0] === "\\") return token[1];
  if (token[0] === "`") return h("code", token.slice(1, -1));
  if (token[0] === "h") return link(token, token);
  const [, image, text, href] = /^(!?)\[(.*)\]\((.*)\)$/s.exec(token) ?? [];
  return href ? link(href, image ? w.image(text) : text || href) : token;
}

/** While a reply is `unfinished`, an open *action already looks like one. */
function inline(text, unfinished) {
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
    const [before, after] = [text[index - 1] ?? " ", text[at] ?? " "];
    const inWord = (neighbour) => token[0] === "_" && LETTER.test(neighbour);
    const tilde = token === "~~"; // in Korean, 안녕~~ is a tone of voice
    if (!MARKS[token]) add(atom(token));
    else if (open.at(-1).mark === token && !inWord(after) && (before.trim() || !after.trim())) close(true);
    else if (open.length > 2 && open.at(-1).mark + open.at(-2).mark === token) {
      close(true);
      close(true);
    } else if (after.trim() && !inWord(before) && !(tilde && before.trim()) && open.length < DEEPEST)
      open.push({ mark: token, parts: [] });
    else add(token);
  }
  add(text.slice(at));
  while (open.length > 1) close(unfinished);
  return open[0].parts;
}

const cells = (line) =>
  line
    .trim()
    .slice(1, -1)
    .split("|")
    .map((cell) => inline(cell.trim()));

// Each kind of block: the lines that belong to it, and how a run of them is shown.
const BLOCKS = [
  [/^\s*$/, () => null],
  [/^(?:-{3,}|\*{3,}|_{3,})\s*$/, () => h("hr")],
  [/^#{1,6} /, (lines) => lines.map((line) => h("p.heading", inline(line.replace(/^#+ /, ""))))],
  [/^> /, (lines) => h("blockquote", inline(lines.map((line) => line.slice(2)).join("\n")))],
  [
    /^ {0,8}(?:[-+] |\* (?!.*\*\s*$))/,
    (lines) =>
      h(
        "ul",
        lines.map((line) => h("li", inline(line.trimStart().slice(2)))),
      ),
  ],
  [
    /^\d{1,3}\. /,
    (lines) =>
      h(
        "ol",
        lines.map((line) => h("li", { value: parseInt(line) }, inline(line.replace(/^\d+\. /, "")))),
      ),
  ],
  [
    /^\|.*\|\s*$/,
    (lines) =>
      h(
        "table",
        lines
          .filter((line) => !/^[\s|:-]+$/.test(line))
          .map((line) =>
            h(
              "tr",
              cells(line).map((cell) => h("td", cell)),
            ),
          ),
      ),
  ],
  [/^/, (lines, unfinished) => h("p", inline(lines.join("\n"), unfinished))],
];

function blocks(text, unfinished) {
  const runs = [];
  for (const line of text.split("\n")) {
    const [, render] = BLOCKS.find(([pattern]) => pattern.test(line));
    if (runs.at(-1)?.render === render) runs.at(-1).lines.push(line);
    else runs.push({ render, lines: [line] });
  }
  return runs.map((run) => run.render(run.lines, unfinished && run === runs.at(-1)));
}

export function markdown(text, { unfinished = false } = {}) {
  const parts = text.replaceAll("\r\n", "\n").split(/^```[\w+-]*$/m);
  return h(
    "div.prose",
    parts.map((part, index) => (index % 2 ? h("pre", part.replace(/^\n|\n$/g, "")) : blocks(part, unfinished))),
  );
}

/** For a one-line preview. */
export const plain = (text) => text.replace(/[*`]+/g, "");
