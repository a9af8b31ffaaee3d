import { h } from "../core/dom.js";
import { explain } from "../words/common.js";

let shown;

/** A passing note. It joins the open dialog, since a screen reader hears nothing outside one. */
export function toast(text, { bad = false } = {}) {
  shown?.remove();
  const note = (shown = h("div.toast", { popover: "manual", role: bad ? "alert" : "status", "data-bad": bad }));
  ([...document.querySelectorAll("dialog:modal")].at(-1) ?? document.body).append(note);
  note.showPopover();
  note.append(text);
  setTimeout(() => note.remove(), bad ? 7000 : 3000);
}

export function complain(error) {
  if (error.status === undefined) reportError(error); // a fault of the page, not an answer from the server
  toast(explain(error), { bad: true });
}
