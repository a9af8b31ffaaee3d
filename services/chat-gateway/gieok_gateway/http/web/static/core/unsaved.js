// Forms that hold something typed and not yet saved. Whatever would remove one asks here first.

const checks = new WeakMap();

/** `isUnsaved()` is asked whenever the form is about to leave the page. */
export const guard = (form, isUnsaved) => checks.set(form, isUnsaved);

export const hasUnsaved = (within = document) =>
  [...within.querySelectorAll("form")].some((form) => checks.get(form)?.());

/** Lets the forms go without a question. */
export function abandonUnsaved(within = document) {
  for (const form of within.querySelectorAll("form")) checks.delete(form);
}

addEventListener("beforeunload", (event) => hasUnsaved() && event.preventDefault());
