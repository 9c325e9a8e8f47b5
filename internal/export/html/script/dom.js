// The files of this folder are joined in the order of their names, and share one
// scope. Only start.js, which comes last, does anything as it loads.

/** @typedef {Node | string | number | false | null | undefined} Piece */
/** @typedef {Piece | Piece[]} Child */
/** @typedef {Record<string, string | number | boolean | undefined | ((event: Event) => void)>} Attributes */

/**
 * Makes an element. Texts only ever become text nodes and attribute values, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function h(tag, attributes = {}, ...children) {
  return furnish(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function svg(tag, attributes = {}, ...children) {
  return furnish(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function furnish(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice("on".length), value);
    else if (value !== undefined && value !== false) element.setAttribute(name, value === true ? "" : String(value));
  }
  return fill(element, ...children);
}

/**
 * Replaces an element's children, leaving out those that are false or empty.
 * @template {Element} E
 * @param {E} element
 * @param {Child[]} children
 */
function fill(element, ...children) {
  element.replaceChildren();
  for (const child of children.flat()) {
    if (child || child === 0) element.append(typeof child === "number" ? child.toLocaleString("en") : child);
  }
  return element;
}

/**
 * A labelled drop-down list, which reports the index of the choice.
 * @param {string} label
 * @param {string[]} choices
 * @param {number} chosen
 * @param {(index: number) => void} choose
 */
function menu(label, choices, chosen, choose) {
  const select = h("select", { "aria-label": label, onchange: () => choose(select.selectedIndex) },
    choices.map((choice, i) => h("option", { selected: i === chosen }, choice)));
  return h("label", { class: "menu" }, h("span", {}, label), select);
}

/**
 * Documentation, in which a blank line parts paragraphs and backticks mark code.
 * @param {string | undefined} doc
 */
function prose(doc) {
  return (doc?.split(/\n\s*\n/) ?? []).map((paragraph) =>
    h("p", { class: "doc" }, paragraph.split(/`([^`]+)`/).map((part, i) => (i % 2 ? h("code", {}, part) : part))));
}

/**
 * @template T, Key
 * @param {Iterable<T>} items
 * @param {(item: T) => Key} keyOf
 */
function grouped(items, keyOf) {
  /** @type {Map<Key, T[]>} */
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

/**
 * @param {number} count
 * @param {string} noun
 */
function plural(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
