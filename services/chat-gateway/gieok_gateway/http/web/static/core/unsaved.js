// Tracks the forms that have unsaved changes. Code that would remove a form checks here first.

/** @type {WeakMap<HTMLFormElement, () => boolean>} */
const checks = new WeakMap();

/**
 * `isUnsaved()` is asked whenever the form is about to leave the page.
 * @param {HTMLFormElement} form
 * @param {() => boolean} isUnsaved
 */
export const guard = (form, isUnsaved) => checks.set(form, isUnsaved);

/** @param {ParentNode} [within] */
export const hasUnsaved = (within = document) =>
  [...within.querySelectorAll("form")].some((form) => checks.get(form)?.());

/**
 * Lets the forms be removed without asking the user.
 * @param {ParentNode} [within]
 */
export function abandonUnsaved(within = document) {
  for (const form of within.querySelectorAll("form")) checks.delete(form);
}

addEventListener("beforeunload", (event) => hasUnsaved() && event.preventDefault());
