// Labelled controls, and the form that submits them.
import { fill, h } from "../core/dom.js";
import { guard } from "../core/unsaved.js";
import w, { explain } from "../words/common.js";
import { busy } from "./buttons.js";

let serial = 0;
export const uniqueId = () => `id-${++serial}`;

function labelled(label, control, hint) {
  control.id = uniqueId();
  const note = hint && h("small", { id: uniqueId() }, hint);
  if (note) control.setAttribute("aria-describedby", note.id);
  return h("div.field", h("label", { for: control.id }, label), control, note);
}

export const input = (label, name, { hint, ...attributes } = {}) =>
  labelled(label, h("input", { name, autocomplete: "off", ...attributes }), hint);

export const nameField = (attributes) => input(w.name, "name", { required: true, maxlength: 200, ...attributes });

export const textarea = (label, name, { hint, rows = 3, ...attributes } = {}) =>
  labelled(label, h("textarea", { name, rows, style: { "--rows": rows }, ...attributes }), hint);

/** `options` are `[value, text]` pairs, here and in `choices`. */
export function select(label, name, options, { hint, value, ...attributes } = {}) {
  const items = options.map(([each, text]) => h("option", { value: each, selected: each === value }, text));
  return labelled(label, h("select", { name, ...attributes }, items), hint);
}

export function choices(label, name, options, { value, look = "segments", onchange } = {}) {
  const items = options.map(([each, text]) =>
    h("label", h("input", { type: "radio", name, value: each, checked: each === value }), h("span", text)),
  );
  return h(
    "fieldset.field",
    { onchange: onchange && (({ target }) => onchange(target.value)) },
    h("legend", label),
    h(`div.${look}`, items),
  );
}

export const toggle = (label, name, { hint, checked } = {}) =>
  h(
    "label.toggle",
    h("span", label, hint && h("small", hint)),
    h("input", { type: "checkbox", role: "switch", name, checked }),
  );

export function slider(label, name, describe, { hint, value, ...range }) {
  const shown = h("span.reading", { "aria-hidden": true }, describe(value));
  const oninput = ({ target }) => fill(shown, describe(Number(target.value)));
  return labelled([label, shown], h("input", { type: "range", name, ...range, value, oninput }), hint);
}

export const submit = (label, look = "primary") => h("button.button", { class: look }, label);

/**
 * Calls `save` with the values by name. If it fails, the reason is shown and all that was typed stays.
 * A `guarded` form that has been changed is not left without a question. By default that is one with long text.
 * `changed()` tells of a change that is in none of its controls.
 */
export function form(save, fields, actions, { guarded, changed } = {}) {
  const reason = h("p.form-error", { role: "alert" });
  const onsubmit = (event) => {
    event.preventDefault();
    fill(reason);
    const failed = (error) => fill(reason, explain(error)).scrollIntoView({ block: "nearest" });
    busy(event.submitter ?? element, () => save(Object.fromEntries(new FormData(element))), failed);
  };
  const element = h("form.form", { onsubmit }, fields, reason, h("div.actions", actions));
  const typed = () => JSON.stringify([...new FormData(element)].filter(([, value]) => value));
  const initial = typed();
  if (guarded ?? element.querySelector("textarea")) guard(element, () => typed() !== initial || changed?.());
  return element;
}
