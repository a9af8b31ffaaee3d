// Addresses live after the #, so the server has only one page to serve.
import { abandonUnsaved, hasUnsaved } from "./unsaved.js";

const moves = new EventTarget();

/** Calls back just before another view is shown. */
export const onNavigate = (heard, signal) => moves.addEventListener("navigate", heard, { signal });

/** Resolves once the new view is shown. `replace` is for a view that is done with, so it asks nothing. */
export function go(path, { replace = false } = {}) {
  const shown = new Promise((resolve) => moves.addEventListener("navigate", () => setTimeout(resolve), { once: true }));
  if (replace) abandonUnsaved();
  if (location.hash === `#${path}`) dispatchEvent(new HashChangeEvent("hashchange", { oldURL: location.href }));
  else location[replace ? "replace" : "assign"](`#${path}`);
  return shown;
}

/**
 * A view is `({ id, query, signal }) => element`. Its signal aborts when the user leaves it.
 * A view with an unsaved form is left only if `mayDiscard()` resolves to true.
 */
export function route(views, show, mayDiscard) {
  let leaving;
  let asking = false;
  const patterns = Object.entries(views).map(([path, view]) => [
    new RegExp(`^${path.replace(":id", "([0-9a-f-]{36})")}$`),
    view,
  ]);

  function render() {
    const [path, search] = (location.hash.slice(1) || "/").split("?");
    const [pattern, view] = patterns.find(([each]) => each.test(path)) ?? [];
    if (!view) return go("/", { replace: true });
    moves.dispatchEvent(new Event("navigate"));
    leaving?.abort();
    leaving = new AbortController();
    show(view({ id: pattern.exec(path)[1], query: new URLSearchParams(search), signal: leaving.signal }), path);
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
    const link = event.target.closest?.("a[href^='#']");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey || !hasUnsaved()) return;
    event.preventDefault();
    if (await mayDiscard()) go(link.hash.slice(1));
  });
  render();
}

export function setTitle(title) {
  document.title = `${title} · Gieok`;
}
