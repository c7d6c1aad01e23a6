// Draws a description of the page, and touches only what has changed. So a text box keeps its focus, and an
// element's animation plays once, when it is added. Strings only ever become text or attribute values.

/** @type {WeakMap<Node, Drawn>} */
const drawnAs = new WeakMap();
const lessMotion = matchMedia("(prefers-reduced-motion: reduce)");

export const isStill = () => lessMotion.matches;

/**
 * An element, such as h("p.note", {}, "text").
 * A prop is a handler (`onclick`), a CSS variable (`--i`), a class (`.on`), a `key`, or else an attribute.
 * @param {string} selector @param {Record<string, unknown>} [props] @param {Content[]} children
 * @returns {Drawn}
 */
export function h(selector, props = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  for (const name of classes) props[`.${name}`] = true;
  return { tag: tag || "div", props, children: flat(children) };
}

/** @param {Content} content @returns {(Drawn | string)[]} */
function flat(content) {
  if (Array.isArray(content)) return content.flatMap(flat);
  if (typeof content === "number") return [String(content)];
  return content ? [content] : [];
}

/** Makes `parent` hold the content. @param {Element} parent @param {Content} content */
export function render(parent, content) {
  const spare = [...parent.childNodes];
  const nodes = flat(content).map((drawn) => {
    const at = spare.findIndex((node) => identity(drawnAs.get(node) ?? node.nodeName) === identity(drawn, "#text"));
    const [node] = at < 0 ? [] : spare.splice(at, 1);
    if (typeof drawn !== "string") return update(node ?? document.createElement(drawn.tag), drawn);
    if (node && node.nodeValue !== drawn) node.nodeValue = drawn;
    return node ?? new Text(drawn);
  });
  for (const node of spare) node.remove();
  nodes.forEach((node, at) => {
    if (parent.childNodes[at] !== node) parent.insertBefore(node, parent.childNodes[at] ?? null);
  });
}

/** @param {Drawn | string} drawn @param {string} [ofText] */
function identity(drawn, ofText) {
  return typeof drawn === "string" ? (ofText ?? drawn) : `${drawn.tag} ${drawn.props.key}`;
}

/** @param {Node} node @param {Drawn} drawn */
function update(node, drawn) {
  const element = /** @type {HTMLElement} */ (node);
  const old = drawnAs.get(element)?.props ?? {};
  for (const name in { ...old, ...drawn.props }) {
    const value = drawn.props[name];
    if (name === "value") {
      if (Reflect.get(element, name) !== value) Reflect.set(element, name, value ?? "");
    } else if (value === old[name] || name === "key") continue;
    else if (name.startsWith("on")) Reflect.set(element, name, value ?? null);
    else if (name.startsWith(".")) element.classList.toggle(name.slice(1), Boolean(value));
    else if (name.startsWith("--")) element.style.setProperty(name, String(value ?? ""));
    else if (value === undefined || (value === false && !name.startsWith("aria-"))) element.removeAttribute(name);
    else element.setAttribute(name, String(value));
  }
  drawnAs.set(element, drawn);
  render(element, drawn.children);
  return element;
}

/** @param {string} selector */
export function find(selector) {
  return /** @type {HTMLElement} */ (document.querySelector(selector));
}

/** Slides an element to its place from where something was. @param {Element | null} element @param {DOMRect | undefined} from */
export function slide(element, from) {
  if (!element || !from || isStill()) return;
  const to = element.getBoundingClientRect();
  if (to.x === from.x && to.y === from.y) return;
  const translate = [`${from.x - to.x}px ${from.y - to.y}px`, "0 0"];
  element.animate({ translate }, { duration: 170, easing: "ease-out" });
}

/** @param {Element | null} element */
export function shake(element) {
  if (!isStill()) element?.animate({ translate: ["0", "-6px", "5px", "-3px", "0"] }, 260);
}
