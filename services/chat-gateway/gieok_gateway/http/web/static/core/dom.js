// Builds elements. A string always becomes a text node, so nothing that a user wrote can become markup.

const PROPERTIES = new Set(["value", "checked", "selected"]);

/**
 * @param {Child} child
 * @returns {(Node | string)[]}
 */
function nodesOf(child) {
  if (child instanceof Node) return [child];
  if (!child && child !== 0) return [];
  return typeof child === "object" ? child.flatMap(nodesOf) : [String(child)];
}

/**
 * @param {Attributes | Child} value
 * @returns {value is Attributes}
 */
const isAttributes = (value) => value?.constructor === Object;

/**
 * ARIA spells out "true" and "false". Any other boolean attribute is either present or absent.
 * @param {Element} element
 * @param {string} name
 * @param {string | number | boolean} value
 */
function setAttribute(element, name, value) {
  if (typeof value === "boolean" && !name.startsWith("aria-")) element.toggleAttribute(name, value);
  else element.setAttribute(name, String(value));
}

/**
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {string[]} classes
 * @param {Attributes | Child} first
 * @param {Child[]} children
 */
function build(element, classes, first, children) {
  const { style = {}, ...attributes } = isAttributes(first) ? first : {};
  element.append(...nodesOf(isAttributes(first) ? children : [first, children]));
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined || value === null) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    else if (PROPERTIES.has(name)) Object.assign(element, { [name]: value });
    else setAttribute(element, name, /** @type {string | number | boolean} */ (value));
  }
  for (const [name, value] of Object.entries(style)) element.style.setProperty(name, String(value));
  if (classes.length) element.classList.add(...classes);
  return element;
}

/**
 * Makes an element, as in `h("a.chip", { href }, "text", child, [more])`. The attributes are optional.
 * @template {string} Selector
 * @param {Selector} selector
 * @param {Attributes | Child} [first]
 * @param {...Child} children
 */
export function h(selector, first, ...children) {
  const [tag, ...classes] = selector.split(".");
  return /** @type {ElementOf<Selector>} */ (build(document.createElement(tag), classes, first, children));
}

/**
 * @param {string} selector
 * @param {Attributes | Child} [first]
 * @param {...Child} children
 */
export function svg(selector, first, ...children) {
  const [tag, ...classes] = selector.split(".");
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), classes, first, children);
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {...Child} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...nodesOf(children));
  return element;
}

/**
 * Runs `change`, and gives the focus back to the control with the same `data-focus` if it was replaced.
 * @param {Element} element
 * @param {() => void} change
 */
export function keepingFocus(element, change) {
  const name = element.contains(document.activeElement) && document.activeElement?.getAttribute("data-focus");
  change();
  const control = name && element.querySelector(`[data-focus="${CSS.escape(name)}"]`);
  if (control instanceof HTMLElement) control.focus({ preventScroll: true });
}
