import { h } from "../core/dom.js";
import w from "../words/common.js";
import { iconButton } from "./buttons.js";
import { toast } from "./toast.js";

/** @param {string} text */
export async function copy(text) {
  if (!navigator.clipboard) return toast(w.cannotCopy, { bad: true });
  await navigator.clipboard.writeText(text).then(
    () => toast(w.copied),
    () => toast(w.cannotCopy, { bad: true }),
  );
}

/**
 * @param {string} label
 * @param {string} text
 */
export const copyable = (label, text) =>
  h(
    "div.field",
    h("strong", label),
    h(
      "div.copyable",
      h("code", text),
      iconButton("copy", `${w.copy}: ${label}`, () => copy(text)),
    ),
  );
