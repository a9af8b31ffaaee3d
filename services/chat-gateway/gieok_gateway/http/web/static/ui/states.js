// Builds what a view shows while it loads, when it has nothing, and when it failed.
import { Problem, readPage } from "../core/api.js";
import { fill, h, keepingFocus } from "../core/dom.js";
import w, { explain } from "../words/common.js";
import { button } from "./buttons.js";
import { icon } from "./icons.js";

/** @import { IconName } from "./icons.js" */

export const skeleton = () => h("div.skeleton", { role: "status", "aria-label": w.loading }, h("i"), h("i"), h("i"));

/**
 * @param {IconName} symbol
 * @param {string} title
 * @param {string} [text]
 * @param {...Child} actions
 */
export const empty = (symbol, title, text, ...actions) =>
  h("div.empty", h("span.emblem", icon(symbol)), h("strong", title), text && h("p", text), actions);

/**
 * @param {unknown} error
 * @param {() => unknown} retry
 */
export function failure(error, retry) {
  if (!(error instanceof Problem)) reportError(error);
  const element = empty(
    "alert",
    w.failed,
    explain(error),
    !(error instanceof Problem && error.status === 404) && button(w.retry, retry, { symbol: "retry" }),
  );
  element.role = "alert";
  return element;
}

/**
 * @param {string} label
 * @param {number} value
 * @param {number} max
 */
export const meter = (label, value, max) => h("progress", { "aria-label": label, max, value });

/**
 * Makes an element that shows `render(await load(), reload)`. Its `reload` ignores an answer that a later one
 * overtook.
 * @template T
 * @param {() => Promise<T>} load
 * @param {(data: T, reload: Reload) => Child} render
 */
export function loaded(load, render) {
  const element = h("div.loaded", skeleton());
  let latest = 0;
  /** @type {Reload} */
  const reload = async () => {
    const mine = ++latest;
    try {
      const data = await load();
      if (mine === latest) keepingFocus(element, () => fill(element, render(data, reload)));
    } catch (error) {
      if (mine === latest) fill(element, failure(error, reload));
    }
  };
  void reload();
  return Object.assign(element, { reload });
}

/**
 * Shows a list from the API, a page at a time. Its `narrow(changes)` changes the query and reads it again.
 * @template {string} P
 * @param {Api.Path<"get", P>} path
 * @param {object} options
 * @param {Api.Query<P>} [options.query]
 * @param {`ul.${string}`} [options.list] The selector of the list element.
 * @param {(item: Api.Item<P>, reload: Reload) => HTMLElement | false} options.item
 * @param {(page: Api.Answer<"get", P>) => Child} options.none Builds what an empty list shows.
 */
export function paged(path, { query: initial, list = "ul.rows", item, none }) {
  let query = { ...initial };
  const element = loaded(
    () => readPage(path, query),
    (first, reload) => {
      let cursor = first.next;
      /** @param {typeof first} page */
      const rows = (page) => page.items.map((each) => item(each, reload)).filter((row) => !!row);
      const items = h(list, rows(first));
      if (!items.firstChild && !cursor) return none(first);
      const more = button(
        w.showMore,
        async () => {
          const page = await readPage(path, { ...query, cursor });
          items.append(...rows(page));
          if (!(cursor = page.next)) more.remove();
        },
        { look: "more" },
      );
      return [items, cursor && more];
    },
  );
  /** @param {Api.Query<P>} changes */
  const narrow = (changes) => {
    query = { ...query, ...changes };
    void element.reload();
  };
  return Object.assign(element, { narrow });
}
