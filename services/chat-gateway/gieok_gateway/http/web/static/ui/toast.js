import { Problem } from "../core/api.js";
import { h } from "../core/dom.js";
import { explain } from "../words/common.js";

/** @type {HTMLElement | undefined} */
let shown;

/**
 * Shows a short notice. It goes inside the open dialog, since a screen reader hears nothing outside one.
 * @param {string} text
 * @param {{ bad?: boolean }} [options]
 */
export function toast(text, { bad = false } = {}) {
  shown?.remove();
  const note = (shown = h("div.toast", { popover: "manual", role: bad ? "alert" : "status", "data-bad": bad }));
  ([...document.querySelectorAll("dialog:modal")].at(-1) ?? document.body).append(note);
  note.showPopover();
  note.append(text);
  setTimeout(() => note.remove(), bad ? 7000 : 3000);
}

/** @param {unknown} error */
export function showError(error) {
  if (!(error instanceof Problem)) reportError(error); // This is a bug in the page.
  toast(explain(error), { bad: true });
}
