// Builds labelled controls, and the form that submits them.
import { fill, h } from "../core/dom.js";
import { guard } from "../core/unsaved.js";
import w, { explain } from "../words/common.js";
import { busy } from "./buttons.js";

/** @typedef {Attributes & { hint?: string }} FieldOptions */

let serial = 0;
export const uniqueId = () => `id-${++serial}`;

/**
 * @param {Child} label
 * @param {HTMLElement} control
 * @param {string} [hint]
 */
function labelled(label, control, hint) {
  control.id = uniqueId();
  const note = hint && h("small", { id: uniqueId() }, hint);
  if (note) control.setAttribute("aria-describedby", note.id);
  return h("div.field", h("label", { for: control.id }, label), control, note);
}

/**
 * @param {string} label
 * @param {string} name
 * @param {FieldOptions} [options]
 */
export const input = (label, name, { hint, ...attributes } = {}) =>
  labelled(label, h("input", { name, autocomplete: "off", ...attributes }), hint);

/** @param {FieldOptions} [attributes] */
export const nameField = (attributes) => input(w.name, "name", { required: true, maxlength: 200, ...attributes });

/**
 * @param {string} label
 * @param {string} name
 * @param {FieldOptions & { rows?: number }} [options]
 */
export const textarea = (label, name, { hint, rows = 3, ...attributes } = {}) =>
  labelled(label, h("textarea", { name, rows, style: { "--rows": rows }, ...attributes }), hint);

/**
 * `options` are `[value, text]` pairs, here and in `choices`.
 * @param {string} label
 * @param {string} name
 * @param {(string | number)[][]} options
 * @param {FieldOptions} [attributes]
 */
export function select(label, name, options, { hint, value, ...attributes } = {}) {
  const items = options.map(([each, text]) => h("option", { value: each, selected: each === value }, text));
  return labelled(label, h("select", { name, ...attributes }, items), hint);
}

/**
 * @param {string} label
 * @param {string} name
 * @param {[string, Child][]} options
 * @param {{ value?: string | null, look?: string, onchange?: (value: string) => void }} [settings]
 */
export function choices(label, name, options, { value, look = "segments", onchange } = {}) {
  const items = options.map(([each, text]) =>
    h(
      "label",
      h("input", { type: "radio", name, value: each, checked: each === value, onchange: () => onchange?.(each) }),
      h("span", text),
    ),
  );
  return h("fieldset.field", h("legend", label), h(`div.${look}`, items));
}

/**
 * @param {string} label
 * @param {string} name
 * @param {{ hint?: string, checked?: boolean }} [options]
 */
export const toggle = (label, name, { hint, checked } = {}) =>
  h(
    "label.toggle",
    h("span", label, hint && h("small", hint)),
    h("input", { type: "checkbox", role: "switch", name, checked }),
  );

/**
 * @param {string} label
 * @param {string} name
 * @param {(value: number) => string} describe
 * @param {{ hint?: string, value: number, min: number, max: number }} options
 */
export function slider(label, name, describe, { hint, value, ...range }) {
  const shown = h("span.reading", { "aria-hidden": true }, describe(value));
  const control = h("input", { type: "range", name, ...range, value });
  control.addEventListener("input", () => fill(shown, describe(control.valueAsNumber)));
  return labelled([label, shown], control, hint);
}

/**
 * @param {Child} label
 * @param {string} [look]
 */
export const submit = (label, look = "primary") => h("button.button", { class: look }, label);

/**
 * Returns a form's values by name. No form here has a file control, so all of them are text.
 * @param {HTMLFormElement} element
 */
export const valuesOf = (element) => /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(element)));

/**
 * Calls `save` with the values by name. If it fails, the reason is shown and all that was typed stays.
 * The page asks before it discards changes to a `guarded` form. A form with a textarea is guarded by default.
 * `changed()` reports a change that is in none of the controls.
 * @template [Values=Record<string, string>]
 * @param {(values: Values) => unknown} save
 * @param {Child} fields
 * @param {Child} actions
 * @param {{ guarded?: boolean, changed?: () => boolean }} [options]
 */
export function form(save, fields, actions, { guarded, changed } = {}) {
  const reason = h("p.form-error", { role: "alert" });
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    fill(reason);
    /** @param {unknown} error */
    const failed = (error) => fill(reason, explain(error)).scrollIntoView({ block: "nearest" });
    void busy(event.submitter ?? element, () => save(/** @type {Values} */ (valuesOf(element))), failed);
  };
  const element = h("form.form", { onsubmit }, fields, reason, h("div.actions", actions));
  const typed = () => JSON.stringify([...new FormData(element)].filter(([, value]) => value));
  const initial = typed();
  if (guarded ?? element.querySelector("textarea")) guard(element, () => typed() !== initial || Boolean(changed?.()));
  return element;
}
