// Addresses a control by its position in the page, which is the same after a reload.
import { queryAll } from "./dom.js";

/** @typedef {[selector: string, index: number]} PathStep */

const SCOPE = ".rm-panel, .rm-fold, .rm-control, .rm-line-of";
const SCOPE_CLASSES = [/rm-house-rules/, /rm-input-\w+/, /rm-(panel|fold|line-of)(?![\w-])/];
const CONTROL = "input[type=text], input[type=checkbox], select, textarea";

/**
 * Whether an untrusted value has the form that `getControlPath` returns.
 * @param {unknown} path
 */
export function isControlPath(path) {
  if (!Array.isArray(path) || path.at(-1)?.[0] !== CONTROL) return false;
  const hasScopes = path.slice(0, -1).every((step) => /^\.rm-[\w-]+$/.test(step?.[0]));
  return hasScopes && path.every((step) => Array.isArray(step) && Number.isInteger(step[1]));
}

/** @param {Element} element */
const findScope = (element) => element.parentElement?.closest(SCOPE) ?? null;

/**
 * The matches whose nearest scope is `scope`. Null stands for the document.
 * @param {Element | null} scope
 * @param {string} selector
 */
export function listMembers(scope, selector) {
  return queryAll(selector, scope ?? document).filter(
    (element) => findScope(element) === scope && !element.matches(".rm-line-of.rm-hidden"),
  );
}

/**
 * @param {Element} element
 * @param {string} selector
 * @returns {PathStep[]}
 */
export function getControlPath(element, selector = CONTROL) {
  const scope = findScope(element);
  /** @type {PathStep} */
  const step = [selector, listMembers(scope, selector).indexOf(/** @type {HTMLElement} */ (element))];
  if (!scope) return [step];
  const scopeClass = SCOPE_CLASSES.map((pattern) => scope.className.match(pattern)?.[0]).find(Boolean);
  return [...getControlPath(scope, `.${scopeClass}`), step];
}
