// Builds the parts of a layout that several views share.
import { fill, h } from "../core/dom.js";
import { number } from "../core/format.js";
import { setTitle } from "../core/router.js";
import { debounced } from "../core/timing.js";
import { hasUnsaved } from "../core/unsaved.js";
import { backLink } from "./buttons.js";
import { mayDiscard } from "./dialog.js";
import { uniqueId } from "./fields.js";
import { icon } from "./icons.js";

/**
 * @param {{ title: string, lead?: string, back?: string, actions?: Child, wide?: boolean }} options
 * @param {...Child} content
 */
export function page({ title, lead, back, actions, wide = false }, ...content) {
  setTitle(title);
  const header = h(
    "header.page-head",
    back && backLink(back),
    h("div", h("h1", title), lead && h("p", lead)),
    actions && h("div.actions", actions),
  );
  return h("div.page", { "data-wide": wide }, header, content);
}

/**
 * @param {string} title
 * @param {Child} action
 * @param {...Child} content
 */
export const section = (title, action, ...content) =>
  h("section.section", h("header", h("h2", title), action), content);

/**
 * @param {Child} leading
 * @param {Child} title
 * @param {Child} note
 * @param {...Child} trailing
 */
export const row = (leading, title, note, ...trailing) =>
  h("li.row", leading, h("div.row-text", h("strong", title), note && h("small", note)), trailing);

/**
 * @param {Child} text
 * @param {string} [tone]
 */
export const badge = (text, tone) => h("span.badge", { class: tone }, text);

/**
 * Shows numbers with their labels, and leaves out those that are not known.
 * @param {[string, number | null | undefined][]} pairs
 */
export const figures = (pairs) =>
  h(
    "dl.figures",
    pairs.map(([label, amount]) => typeof amount === "number" && h("div", h("dt", label), h("dd", number(amount)))),
  );

/**
 * @param {string} label
 * @param {string[]} headings
 * @param {Child[][]} rows
 */
export const table = (label, headings, rows) =>
  h(
    "div.table",
    { role: "region", "aria-label": label, tabindex: 0 },
    h(
      "table",
      h(
        "thead",
        h(
          "tr",
          headings.map((text) => h("th", { scope: "col" }, text)),
        ),
      ),
      h(
        "tbody",
        rows.map((cells) =>
          h(
            "tr",
            cells.map((cell) => h("td", cell)),
          ),
        ),
      ),
    ),
  );

/**
 * @param {string} label
 * @param {(text: string) => void} search
 */
export function searchBox(label, search) {
  const field = h("input", { type: "search", placeholder: label, "aria-label": label, maxlength: 200 });
  field.addEventListener(
    "input",
    debounced(() => search(field.value.trim()), 200),
  );
  return h("label.search", icon("search"), field);
}

/** @typedef {[name: string, label: string, render: () => Child]} Tab */

/**
 * Returns the tab list and its panel.
 * @param {string} label
 * @param {Tab[]} entries
 * @param {{ first?: string | null, chosen?: (name: string) => void }} [options]
 */
export function tabs(label, entries, { first, chosen } = {}) {
  const panel = h("div.tab-panel", { role: "tabpanel", id: uniqueId() });
  /**
   * @param {number} index
   * @returns {void}
   */
  const choose = (index) => {
    if (hasUnsaved(panel)) return void mayDiscard(panel).then((may) => may && choose(index));
    for (const [at, each] of buttons.entries())
      Object.assign(each, { ariaSelected: at === index, tabIndex: at === index ? 0 : -1 });
    panel.setAttribute("aria-labelledby", buttons[index].id);
    chosen?.(entries[index][0]);
    fill(panel, entries[index][2]()).scrollTop = 0;
  };
  const buttons = entries.map(([, text], index) =>
    h("button", { role: "tab", id: uniqueId(), "aria-controls": panel.id, onclick: () => choose(index) }, text),
  );
  /** @param {KeyboardEvent} event */
  const onkeydown = ({ key, target }) => {
    const step = { ArrowRight: 1, ArrowLeft: -1 }[key];
    if (!step) return;
    const next = buttons.at((buttons.findIndex((each) => each === target) + step) % buttons.length);
    next?.focus();
    next?.click();
  };
  choose(
    Math.max(
      0,
      entries.findIndex(([name]) => name === first),
    ),
  );
  return [h("div.tabs", { role: "tablist", "aria-label": label, onkeydown }, buttons), panel];
}
