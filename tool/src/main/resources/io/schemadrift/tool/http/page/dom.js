// Builds elements. Names come from a catalog, so they only ever become text nodes.

/** @typedef {Node | string | false | null | undefined} Child */

/** @param {string} id */
export function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`The page has no #${id}`);
  return found;
}

/**
 * The form control of this id.
 *
 * @param {string} id
 */
export function field(id) {
  return /** @type {HTMLInputElement | HTMLSelectElement} */ (byId(id));
}

/**
 * An element with these classes and children. A child that is false or empty is left out.
 *
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} classes
 * @param {...Child} children
 */
export function element(tag, classes, ...children) {
  const made = document.createElement(tag);
  if (classes) made.className = classes;
  for (const child of children) {
    if (child) made.append(child);
  }
  return made;
}

/**
 * @param {string} label
 * @param {() => unknown} action
 */
export function button(label, action, classes = '') {
  const made = element('button', classes, label);
  made.type = 'button';
  made.addEventListener('click', action);
  return made;
}

/**
 * Text that only a screen reader gives.
 *
 * @param {string} text
 */
export function spoken(text) {
  return element('span', 'spoken', text);
}

/** @type {WeakMap<HTMLElement, Node>} */
const lastFilled = new WeakMap();

/**
 * Replaces the children unless they would be the same, so that a refresh which finds nothing new
 * takes no focus or selection away, and is not read aloud.
 *
 * @param {HTMLElement} parent
 * @param {...Child} children
 */
export function fill(parent, ...children) {
  const holder = element('div', '', ...children);
  if (lastFilled.get(parent)?.isEqualNode(holder)) return;
  lastFilled.set(parent, holder.cloneNode(true));
  parent.replaceChildren(...holder.childNodes);
}
