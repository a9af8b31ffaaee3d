// What a view shows while it loads, when it has nothing, and when it failed.
import { api } from "../core/api.js";
import { fill, h, keepingFocus } from "../core/dom.js";
import w, { explain } from "../words/common.js";
import { button } from "./buttons.js";
import { icon } from "./icons.js";

export const skeleton = () => h("div.skeleton", { role: "status", "aria-label": w.loading }, h("i"), h("i"), h("i"));

export const empty = (symbol, title, text, ...actions) =>
  h("div.empty", h("span.emblem", icon(symbol)), h("strong", title), text && h("p", text), actions);

export function failure(error, retry) {
  if (error.status === undefined) reportError(error);
  const element = empty(
    "alert",
    w.failed,
    explain(error),
    error.status !== 404 && button(w.retry, retry, { symbol: "retry" }),
  );
  element.role = "alert";
  return element;
}

export const meter = (label, value, max) => h("progress", { "aria-label": label, max, value });

/** An element that shows `render(await load(), reload)`. It has `reload` too, and drops an overtaken answer. */
export function loaded(load, render) {
  const element = h("div.loaded", skeleton());
  let latest = 0;
  element.reload = async () => {
    const mine = ++latest;
    try {
      const data = await load();
      if (mine === latest) keepingFocus(element, () => fill(element, render(data, element.reload)));
    } catch (error) {
      if (mine === latest) fill(element, failure(error, element.reload));
    }
  };
  element.reload();
  return element;
}

/** A list from the API, a page at a time. Its `narrow(changes)` changes the query and reads it again. */
export function paged(path, { query = {}, list = "ul.rows", item, none }) {
  const element = loaded(
    () => api.get(path, query),
    (first, reload) => {
      let cursor = first.next;
      const rows = (page) => page.items.map((each) => item(each, reload)).filter(Boolean);
      const items = h(list, rows(first));
      if (!items.firstChild && !cursor) return none(first, query);
      const more = button(
        w.showMore,
        async () => {
          const page = await api.get(path, { ...query, cursor });
          items.append(...rows(page));
          if (!(cursor = page.next)) more.remove();
        },
        { look: "more" },
      );
      return [items, cursor && more];
    },
  );
  element.narrow = (changes) => {
    query = { ...query, ...changes };
    element.reload();
  };
  return element;
}
