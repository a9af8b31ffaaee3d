// Addresses live after the #, so the server has only one page to serve.
import { abandonUnsaved, hasUnsaved } from "./unsaved.js";

const moves = new EventTarget();

/**
 * Calls back just before another view is shown.
 * @param {() => void} listener
 * @param {AbortSignal} [signal]
 */
export const onNavigate = (listener, signal) => moves.addEventListener("navigate", listener, { signal });

/**
 * Resolves once the new view is shown. `replace` leaves a finished view, so it does not ask about unsaved forms.
 * @param {string} path
 * @param {{ replace?: boolean }} [options]
 * @returns {Promise<void>}
 */
export function go(path, { replace = false } = {}) {
  /** @type {Promise<void>} */
  const shown = new Promise((resolve) => moves.addEventListener("navigate", () => setTimeout(resolve), { once: true }));
  if (replace) abandonUnsaved();
  if (location.hash === `#${path}`) dispatchEvent(new HashChangeEvent("hashchange", { oldURL: location.href }));
  else location[replace ? "replace" : "assign"](`#${path}`);
  return shown;
}

/**
 * Shows the view of each address. A view with an unsaved form is left only if `mayDiscard()` resolves to true.
 * @param {Record<string, (context: ViewContext) => Child>} views
 * @param {(view: Child, path: string) => void} show
 * @param {() => Promise<boolean>} mayDiscard
 */
export function route(views, show, mayDiscard) {
  /** @type {AbortController | undefined} */
  let leaving;
  let asking = false;
  const routes = Object.entries(views).map(([path, view]) => ({
    pattern: new RegExp(`^${path.replace(":id", "([0-9a-f-]{36})")}$`),
    view,
  }));

  function render() {
    const [path, search] = (location.hash.slice(1) || "/").split("?");
    const found = routes.find(({ pattern }) => pattern.test(path));
    if (!found) return void go("/", { replace: true });
    moves.dispatchEvent(new Event("navigate"));
    leaving?.abort();
    leaving = new AbortController();
    const id = found.pattern.exec(path)?.[1] ?? "";
    show(found.view({ id, query: new URLSearchParams(search), signal: leaving.signal }), path);
  }

  // Back cannot be stopped, so the address is put back if the user stays.
  addEventListener("hashchange", async ({ oldURL }) => {
    if (location.hash.startsWith("#token=")) return;
    if (!hasUnsaved()) return render();
    if (asking) return;
    asking = true;
    if (await mayDiscard()) render();
    else if (hasUnsaved() && oldURL !== location.href) history.pushState(null, "", oldURL);
    asking = false;
  });

  // A link asks before it is followed, which leaves the history as it was.
  addEventListener("click", async (event) => {
    const link = event.target instanceof Element && event.target.closest("a[href^='#']");
    if (!(link instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey || event.shiftKey || !hasUnsaved())
      return;
    event.preventDefault();
    if (await mayDiscard()) void go(link.hash.slice(1));
  });
  render();
}

/** @param {string} title */
export function setTitle(title) {
  document.title = `${title} · Gieok`;
}
