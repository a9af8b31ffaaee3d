import { h } from "../core/dom.js";
import w from "../words/common.js";
import { icon } from "./icons.js";
import { showError } from "./toast.js";

/** @import { IconName } from "./icons.js" */

/**
 * Runs `work` once at a time, with `element` marked as busy meanwhile.
 * @param {Element} element
 * @param {() => unknown} work
 * @param {(error: unknown) => void} [failed]
 */
export async function busy(element, work, failed = showError) {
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
 * An action that opens a dialog drops its promise with `void`, or the button would look busy until it closed.
 * @param {Child} label
 * @param {(button: HTMLButtonElement) => unknown} action
 * @param {Attributes & { look?: string, symbol?: IconName }} [options]
 */
export function button(label, action, { look, symbol, ...attributes } = {}) {
  const element = h("button.button", { type: "button", class: look, ...attributes }, symbol && icon(symbol), label);
  element.addEventListener("click", () => busy(element, () => action(element)));
  return element;
}

/**
 * @param {IconName} symbol
 * @param {string} label
 * @param {(button: HTMLButtonElement) => unknown} action
 * @param {Attributes & { look?: string }} [attributes]
 */
export const iconButton = (symbol, label, action, attributes) =>
  button(null, action, { look: "round", symbol, "aria-label": label, title: label, ...attributes });

/**
 * @param {Child} label
 * @param {string} path
 * @param {{ look?: string, symbol?: IconName }} [options]
 */
export const linkButton = (label, path, { look, symbol } = {}) =>
  h("a.button", { href: `#${path}`, class: look }, symbol && icon(symbol), label);

/** @param {string} path */
export const backLink = (path) => h("a.button.round.back", { href: `#${path}`, "aria-label": w.back }, icon("back"));

/**
 * @param {string} [accept]
 * @returns {Promise<File | undefined>}
 */
export function pickFile(accept) {
  return new Promise((resolve) => {
    const input = h("input", { type: "file", accept });
    for (const name of ["change", "cancel"]) input.addEventListener(name, () => resolve(input.files?.[0]));
    input.click();
  });
}
