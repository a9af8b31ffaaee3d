import { h } from "../core/dom.js";
import w from "../words/common.js";
import { icon } from "./icons.js";
import { complain } from "./toast.js";

/** Runs `work` once at a time, with `element` marked as busy meanwhile. */
export async function busy(element, work, failed = complain) {
  if (element.ariaBusy === "true") return;
  element.ariaBusy = "true";
  try {
    await work();
  } catch (error) {
    failed(error);
  } finally {
    element.ariaBusy = null;
  }
}

/**
 * `look` is a class of buttons.css. A slow `action` shows progress, and a failed one says why.
 * One that opens a dialog drops its promise with `void`, or the button would look busy until the dialog closed.
 */
export function button(label, action, { look, symbol, ...attributes } = {}) {
  const onclick = ({ currentTarget }) => busy(currentTarget, () => action(currentTarget));
  return h("button.button", { type: "button", class: look, onclick, ...attributes }, symbol && icon(symbol), label);
}

export const iconButton = (symbol, label, action, attributes) =>
  button(null, action, { look: "round", symbol, "aria-label": label, title: label, ...attributes });

export const linkButton = (label, path, { look, symbol } = {}) =>
  h("a.button", { href: `#${path}`, class: look }, symbol && icon(symbol), label);

export const backLink = (path) => h("a.button.round.back", { href: `#${path}`, "aria-label": w.back }, icon("back"));

export function pickFile(accept) {
  return new Promise((resolve) => {
    const done = ({ target }) => resolve(target.files[0]);
    h("input", { type: "file", accept, onchange: done, oncancel: done }).click();
  });
}
