/** Finding and making elements. Text always goes in as text, never as markup. */

/**
 * An element that the layout is known to have.
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} selector
 * @param {ParentNode} [within]
 * @returns {T}
 */
export function find(selector, within = document) {
  const element = within.querySelector(selector);
  if (!element) throw new Error(`The page has no ${selector}`);
  return /** @type {T} */ (element);
}

/**
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} selector
 * @param {ParentNode} [within]
 */
export function findAll(selector, within = document) {
  return /** @type {T[]} */ ([...within.querySelectorAll(selector)]);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<Record<keyof HTMLElementTagNameMap[Tag], unknown>>} [properties]
 * @param {(Node | string)[]} children
 */
export function make(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, properties).append(...children);
  return element;
}

/**
 * @param {Element} element
 * @param {string} text
 */
function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Says what a picture shows, for those who cannot see it.
 * @param {Element} picture
 * @param {string} text
 */
export function describe(picture, text) {
  if (picture.ariaLabel !== text) Object.assign(picture, { role: "img", ariaLabel: text });
}

/**
 * Runs `handler` when a button that the layout marked with this action is pressed.
 * @param {string} action
 * @param {(button: HTMLElement) => unknown} handler
 */
export function onAction(action, handler) {
  for (const button of findAll(`[data-action="${action}"]`)) {
    button.addEventListener("click", () => handler(button));
  }
}

export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
export const touchScreen = matchMedia("(hover: none)");

/**
 * Tells a screen reader something that the picture alone shows.
 * @param {string} text
 */
export function announce(text) {
  setText(find("#announcement"), text);
}
