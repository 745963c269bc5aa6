// Typed wrappers for the DOM, and facts about the document.

/** Whether this is a standalone page, and not a notebook in JupyterLab. */
export const isStandalone = () => Boolean(document.body.dataset.voila);

/** The base path of a site that rmwidgets serves or has built. It is undefined on other hosts. */
export const getSiteRoot = () => document.body.dataset.root;

export const isFramed = () => isStandalone() && Boolean(getSiteRoot()) && top !== self;

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 */
export function createElement(tag, properties = {}) {
  return Object.assign(document.createElement(tag), properties);
}

/**
 * @template {Element} [Match=HTMLElement]
 * @param {string} selector
 * @param {ParentNode} scope
 */
export function queryAll(selector, scope = document) {
  return /** @type {Match[]} */ ([...scope.querySelectorAll(selector)]);
}

/**
 * The first match of a selector that the page's template guarantees.
 * @template {Element} [Match=HTMLElement]
 * @param {string} selector
 * @param {ParentNode} scope
 */
export function requireElement(selector, scope = document) {
  const element = scope.querySelector(selector);
  if (!element) throw new Error(`No element matches ${selector}`);
  return /** @type {Match} */ (element);
}

/**
 * The event's target or its nearest ancestor that matches `selector`.
 * @template {Element} [Match=HTMLElement]
 * @param {Event} event
 * @param {string} selector
 */
export function findTarget({ target }, selector) {
  return /** @type {Match | null} */ (target instanceof Element ? target.closest(selector) : null);
}

/**
 * Listen in the capture phase, so before any widget's own handler.
 * @template {keyof GlobalEventMap} Type
 * @param {Type} type
 * @param {(event: GlobalEventMap[Type]) => unknown} listener
 */
export function captureEvent(type, listener) {
  addEventListener(type, /** @type {EventListener} */ (listener), true);
}

/**
 * The suffix of the element's class that starts with `prefix`. Python passes ids in class names.
 * @param {Element | null} element
 * @param {string} prefix
 */
export function getClassSuffix(element, prefix) {
  return [...(element?.classList ?? [])].find((name) => name.startsWith(prefix))?.slice(prefix.length);
}

/** @param {number} milliseconds */
export const waitForDelay = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
