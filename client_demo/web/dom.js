// Builds elements. Strings only ever become text nodes or attribute values, so a player's name cannot become markup.

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | Leaf[] | (Leaf | Leaf[])[]} Child */
/** @typedef {Record<string, any> | null} Props */

/** Set as properties, because their attributes only give the initial state. */
const LIVE = new Set(["value", "checked", "selected"]);

/**
 * Makes an HTML element. In `props`, `onclick` and the like add listeners, `style` is a map of CSS properties,
 * `class` may be a list with gaps, and `false`, `null` and `undefined` leave an attribute out (but `aria-*` keeps `false`).
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Props} [props]
 * @param {...Child} children
 * @returns {HTMLElementTagNameMap[K]}
 */
export function h(tag, props, ...children) {
  const element = document.createElement(tag);
  element.append(...nodes(children));
  assign(element, props);
  return element;
}

/**
 * Makes an SVG element, as `h` does.
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Props} [props]
 * @param {...Child} children
 * @returns {SVGElementTagNameMap[K]}
 */
export function svg(tag, props, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  element.append(...nodes(children));
  assign(element, props);
  return element;
}

/**
 * Replaces an element's children. If the focus was on a child with a `data-key`, its successor gets it.
 * @param {Element} element
 * @param {...Child} children
 */
export function fill(element, ...children) {
  const focused = document.activeElement;
  const key = focused instanceof HTMLElement && element.contains(focused) ? focused.dataset.key : undefined;
  element.replaceChildren(...nodes(children));
  if (key === undefined) return;
  const successor = element.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (successor instanceof HTMLElement) successor.focus({ preventScroll: true });
}

/**
 * Sets text only when it differs, so that a ticking display does not disturb selection or screen readers.
 * @param {Element} element
 * @param {string | number} text
 */
export function setText(element, text) {
  if (element.textContent !== String(text)) element.textContent = String(text);
}

/**
 * @param {Child[]} children
 * @returns {(Node | string)[]}
 */
function nodes(children) {
  return children
    .flat(2)
    .filter((child) => child !== false && child !== null && child !== undefined)
    .map((child) => (child instanceof Node ? child : String(child)));
}

/**
 * @param {HTMLElement | SVGElement} element
 * @param {Props | undefined} props
 */
function assign(element, props) {
  for (const [name, value] of Object.entries(props ?? {})) {
    if (value === null || value === undefined) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2).toLowerCase(), value);
    else if (name === "style") for (const key in value) element.style.setProperty(key, String(value[key]));
    else if (name === "class") element.setAttribute(name, [value].flat().filter(Boolean).join(" "));
    else if (LIVE.has(name)) Reflect.set(element, name, value);
    else if (name.startsWith("aria-")) element.setAttribute(name, String(value));
    else if (value !== false) element.setAttribute(name, value === true ? "" : String(value));
  }
}
