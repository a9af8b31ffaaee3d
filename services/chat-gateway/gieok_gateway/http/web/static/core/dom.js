// Builds elements. A string always becomes a text node, so nothing that a user wrote can become markup.

const PROPERTIES = new Set(["value", "checked", "selected"]);
const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

function build(element, classes, rest) {
  const { style = {}, ...attributes } = rest[0]?.constructor === Object ? rest.shift() : {};
  element.append(...present(rest));
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined || value === null) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (PROPERTIES.has(name)) element[name] = value;
    else if (name.startsWith("aria-")) element.setAttribute(name, value);
    else if (value !== false) element.setAttribute(name, value === true ? "" : value);
  }
  for (const [name, value] of Object.entries(style)) element.style.setProperty(name, value);
  if (classes.length) element.classList.add(...classes);
  return element;
}

/** h("a.chip", { href }, "text", child, [more]). The attributes are optional, and empty children are skipped. */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  return build(document.createElement(tag), classes, rest);
}

export function svg(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), classes, rest);
}

export function fill(element, ...children) {
  element.replaceChildren(...present(children));
  return element;
}

/** Runs `change`, and gives the focus back to the control with the same `data-focus` if it was replaced. */
export function keepingFocus(element, change) {
  const name = element.contains(document.activeElement) && document.activeElement.dataset.focus;
  change();
  if (name) element.querySelector(`[data-focus="${CSS.escape(name)}"]`)?.focus({ preventScroll: true });
}
