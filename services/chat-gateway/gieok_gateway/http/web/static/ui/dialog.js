// Modal dialogs: centred on a desktop, a sheet from the bottom on a phone. <dialog> traps and returns the focus.
import { h } from "../core/dom.js";
import { onNavigate } from "../core/router.js";
import { abandonUnsaved, hasUnsaved } from "../core/unsaved.js";
import w from "../words/common.js";
import { button, iconButton } from "./buttons.js";
import { form, submit, uniqueId } from "./fields.js";
import { icon } from "./icons.js";
import { complain } from "./toast.js";

/** Shows `element` until it closes, the user navigates or, if `light`, clicks beside it. */
function present(element, { light }) {
  const open = new AbortController();
  onNavigate(() => element.close(), open.signal);
  if (light) element.addEventListener("click", ({ target }) => target === element && element.close());
  document.body.append(element);
  element.showModal();
  return new Promise((resolve) => {
    element.addEventListener("close", async () => {
      if (hasUnsaved(element)) {
        // A browser does not always let Escape or Back be refused, so the dialog opens again.
        element.showModal();
        if (await mayDiscard(element)) element.close();
        return;
      }
      open.abort();
      element.remove();
      resolve();
    });
  });
}

/** `content(close)` builds the body. Resolves to what `close` was given, or to undefined if it was dismissed. */
export async function dialog(title, content, { wide = false } = {}) {
  let result;
  const close = (value) => {
    result = value;
    abandonUnsaved(element);
    element.close();
  };
  const heading = h("h2", { id: uniqueId() }, title);
  const body = h("div.dialog-body", content(close));
  const header = h(
    "header",
    heading,
    iconButton("close", w.close, () => element.close()),
  );
  const element = h("dialog.dialog", { "aria-labelledby": heading.id, "data-wide": wide }, header, body);
  const field = body.querySelector("input:not([type=radio], [type=checkbox]), textarea");
  field?.setAttribute("autofocus", "");
  await present(element, { light: !field });
  return result;
}

/** A form that stays open until `save` succeeds. Resolves to what `save` gave, or to true. */
export function ask({ title, fields, action = w.save, look, save, wide, guarded }) {
  const content = (close) =>
    form(
      async (values) => close((await save?.(values)) ?? true),
      fields,
      [button(w.cancel, () => close()), submit(action, look)],
      { guarded },
    );
  return dialog(title, content, { wide });
}

/** Resolves to true if nothing `within` is unsaved, or if the user lets it go. */
export async function mayDiscard(within = document) {
  if (!hasUnsaved(within)) return true;
  const discard = await dialog(w.unsavedTitle, (close) => [
    h("p", w.unsavedText),
    h(
      "div.actions",
      button(w.keepEditing, () => close(false), { autofocus: true }),
      button(w.discard, () => close(true), { look: "danger" }),
    ),
  ]);
  if (discard) abandonUnsaved(within);
  return Boolean(discard);
}

export const confirm = ({ text, ...rest }) => ask({ fields: h("p", text), ...rest });

export const confirmDeletion = (title, text, save) => confirm({ title, text, action: w.delete, look: "danger", save });

/** `items` are `{ symbol, label, run, danger }`. Empty ones are skipped. */
function menu(anchor, items) {
  const entries = items.filter(Boolean).map(({ symbol, label, run, danger }) => {
    const onclick = async () => {
      element.close();
      try {
        await run();
      } catch (error) {
        complain(error);
      }
    };
    return h("button", { role: "menuitem", class: danger && "danger", onclick }, icon(symbol), label);
  });
  const onkeydown = (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    entries.at((entries.indexOf(document.activeElement) + step) % entries.length).focus();
  };
  const element = h("dialog.menu", { "aria-label": anchor.ariaLabel, onkeydown }, h("div", { role: "menu" }, entries));
  present(element, { light: true });
  const { left, top, bottom } = anchor.getBoundingClientRect();
  const fitsBelow = bottom + element.offsetHeight + 12 < innerHeight;
  element.style.setProperty("--x", `${Math.min(left, innerWidth - element.offsetWidth - 12)}px`);
  element.style.setProperty("--y", `${fitsBelow ? bottom + 4 : Math.max(12, top - element.offsetHeight - 4)}px`);
}

export const menuButton = (label, items, attributes) =>
  iconButton("more", label, (anchor) => menu(anchor, items()), { "aria-haspopup": "menu", ...attributes });
