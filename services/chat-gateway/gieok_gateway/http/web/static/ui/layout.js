// The frames that pages share.
import { fill, h } from "../core/dom.js";
import { number } from "../core/format.js";
import { setTitle } from "../core/router.js";
import { debounced } from "../core/timing.js";
import { hasUnsaved } from "../core/unsaved.js";
import { backLink } from "./buttons.js";
import { mayDiscard } from "./dialog.js";
import { uniqueId } from "./fields.js";
import { icon } from "./icons.js";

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

export const section = (title, action, ...content) =>
  h("section.section", h("header", h("h2", title), action), content);

export const row = (leading, title, note, ...trailing) =>
  h("li.row", leading, h("div.row-text", h("strong", title), note && h("small", note)), trailing);

export const badge = (text, tone) => h("span.badge", { class: tone }, text);

export const figures = (pairs) =>
  h(
    "dl.figures",
    pairs.map(([label, amount]) => h("div", h("dt", label), h("dd", number(amount)))),
  );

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

export function searchBox(label, search) {
  const field = h("input", { type: "search", placeholder: label, "aria-label": label, maxlength: 200 });
  field.addEventListener(
    "input",
    debounced(() => search(field.value.trim()), 200),
  );
  return h("label.search", icon("search"), field);
}

/** `entries` are `[name, label, render]`. Returns the tab list and its panel. */
export function tabs(label, entries, { first, chosen } = {}) {
  const panel = h("div.tab-panel", { role: "tabpanel", id: uniqueId() });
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
  const onkeydown = ({ key, target }) => {
    const step = { ArrowRight: 1, ArrowLeft: -1 }[key];
    const next = step && buttons.at((buttons.indexOf(target) + step) % buttons.length);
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
