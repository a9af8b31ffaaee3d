// Turns the Markdown that chats use into elements. HTML stays text, and an image is only ever a link.
import { h } from "../core/dom.js";
import { inline } from "./inline.js";

/** @typedef {(lines: string[], unfinished: boolean) => Child} Renderer */

/** @param {string} line */
const cells = (line) =>
  line
    .trim()
    .slice(1, -1)
    .split("|")
    .map((cell) => inline(cell.trim()));

/** @type {Renderer} */
const paragraph = (lines, unfinished) => h("p", inline(lines.join("\n"), unfinished));

/**
 * Each entry matches the lines of one kind of block, and renders a run of them. Other lines make paragraphs.
 * @type {[RegExp, Renderer][]}
 */
const BLOCKS = [
  [/^\s*$/, () => null],
  [/^(?:-{3,}|\*{3,}|_{3,})\s*$/, () => h("hr")],
  [/^(?:> (?:\S ?)?<|([-+*]) \S \1)(?:\s|$)/, paragraph], // These are the emoticons > _ < and - _ -.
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
    // One line alone is more often |x| or |_|.
    (lines, unfinished) =>
      lines.length === 1
        ? paragraph(lines, unfinished)
        : h(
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
];

/**
 * @param {string} text
 * @param {boolean} unfinished
 */
function blocks(text, unfinished) {
  /** @type {{ render: Renderer, lines: string[] }[]} */
  const runs = [];
  for (const line of text.split("\n")) {
    const render = BLOCKS.find(([pattern]) => pattern.test(line))?.[1] ?? paragraph;
    const last = runs.at(-1);
    if (last?.render === render) last.lines.push(line);
    else runs.push({ render, lines: [line] });
  }
  return runs.map((run) => run.render(run.lines, unfinished && run === runs.at(-1)));
}

/**
 * @param {string} text
 * @param {{ unfinished?: boolean }} [options]
 */
export function markdown(text, { unfinished = false } = {}) {
  const parts = text.replaceAll("\r\n", "\n").split(/^```[\w+-]*$/m);
  return h(
    "div.prose",
    parts.map((part, index) => (index % 2 ? h("pre", part.replace(/^\n|\n$/g, "")) : blocks(part, unfinished))),
  );
}

/**
 * Strips the formatting for a one-line preview, which may end in the middle of an action.
 * @param {string} text
 */
export const plain = (text) => h("p", inline(text.replace(/^```.*$/gm, ""), true)).textContent;
