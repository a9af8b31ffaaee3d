// A modal dialog is centred on a desktop, and is a bottom sheet on a phone. <dialog> traps and returns the focus.
import { h } from "../core/dom.js";
import { onNavigate } from "../core/router.js";
import { abandonUnsaved, hasUnsaved } from "../core/unsaved.js";
import w from "../words/common.js";
import { button, iconButton } from "./buttons.js";
import { form, submit, uniqueId } from "./fields.js";
import { icon } from "./icons.js";
import { showError } from "./toast.js";

/** @import { IconName } from "./icons.js" */

/**
 * Shows `element` until it closes or the user navigates.
 * @param {HTMLDialogElement} element
 * @param {{ closeOnBackdrop: boolean }} options
 * @returns {Promise<void>}
 */
function showUntilClosed(element, { closeOnBackdrop }) {
  const open = new AbortController();
  onNavigate(() => element.close(), open.signal);
  if (closeOnBackdrop) element.addEventListener("click", ({ target }) => target === element && element.close());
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

/**
 * `content(close)` builds the body. Resolves to what `close` was given, or to undefined if it was dismissed.
 * @template [T=unknown]
 * @param {string} title
 * @param {(close: (value?: T) => void) => Child} content
 * @param {{ wide?: boolean }} [options]
 */
export async function dialog(title, content, { wide = false } = {}) {
  /** @type {T | undefined} */
  let result;
  /** @param {T} [value] */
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
  /** @type {HTMLDialogElement} */
  const element = h("dialog.dialog", { "aria-labelledby": heading.id, "data-wide": wide }, header, body);
  const field = body.querySelector("input:not([type=radio], [type=checkbox]), textarea");
  field?.setAttribute("autofocus", "");
  await showUntilClosed(element, { closeOnBackdrop: !field });
  return result;
}

/**
 * @template Values, Result
 * @typedef {object} FormDialogOptions
 * @property {string} title
 * @property {Child} [action] The label of the submit button.
 * @property {string} [look] The class of the submit button.
 * @property {(values: Values) => Result | Promise<Result>} save
 * @property {boolean} [wide]
 * @property {boolean} [guarded] See `form`.
 */

/**
 * Shows a form until `save` succeeds. Resolves to what `save` returned, or to undefined if the user cancels.
 * @template [Values=Record<string, string>]
 * @template [Result=unknown]
 * @param {FormDialogOptions<Values, Result> & { fields: Child }} options
 */
export function formDialog({ title, fields, action = w.save, look, save, wide, guarded }) {
  /** @param {(result?: Result) => void} close */
  function content(close) {
    /** @param {Values} values */
    const saveAndClose = async (values) => close(await save(values));
    return form(saveAndClose, fields, [button(w.cancel, () => close()), submit(action, look)], { guarded });
  }
  return dialog(title, content, { wide });
}

/**
 * Resolves to true if nothing `within` is unsaved, or if the user agrees to discard it.
 * @param {ParentNode} [within]
 */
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

/**
 * @template Result
 * @param {FormDialogOptions<unknown, Result> & { text: string }} options
 */
export const confirm = ({ text, ...rest }) => formDialog({ fields: h("p", text), ...rest });

/**
 * @template Result
 * @param {string} title
 * @param {string} text
 * @param {() => Promise<Result>} save
 */
export const confirmDeletion = (title, text, save) => confirm({ title, text, action: w.delete, look: "danger", save });

/** @typedef {{ symbol: IconName, label: Child, run: () => unknown, danger?: boolean }} MenuItem */
/** @typedef {(MenuItem | false | "" | null)[]} MenuItems Empty items are skipped. */

/**
 * @param {HTMLElement} anchor
 * @param {MenuItems} items
 */
function menu(anchor, items) {
  const entries = items
    .filter((item) => !!item)
    .map(({ symbol, label, run, danger }) => {
      const onclick = async () => {
        element.close();
        try {
          await run();
        } catch (error) {
          showError(error);
        }
      };
      return h("button", { role: "menuitem", class: danger && "danger", onclick }, icon(symbol), label);
    });
  /** @param {KeyboardEvent} event */
  const onkeydown = (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    const current = entries.findIndex((entry) => entry === document.activeElement);
    entries.at((current + step) % entries.length)?.focus();
  };
  const element = h("dialog.menu", { "aria-label": anchor.ariaLabel, onkeydown }, h("div", { role: "menu" }, entries));
  void showUntilClosed(element, { closeOnBackdrop: true });
  const { left, top, bottom } = anchor.getBoundingClientRect();
  const fitsBelow = bottom + element.offsetHeight + 12 < innerHeight;
  element.style.setProperty("--x", `${Math.min(left, innerWidth - element.offsetWidth - 12)}px`);
  element.style.setProperty("--y", `${fitsBelow ? bottom + 4 : Math.max(12, top - element.offsetHeight - 4)}px`);
}

/**
 * @param {string} label
 * @param {() => MenuItems} items
 * @param {Attributes} [attributes]
 */
export const menuButton = (label, items, attributes) =>
  iconButton("more", label, (anchor) => menu(anchor, items()), { "aria-haspopup": "menu", ...attributes });
