// Finds an element again after Python has redrawn the HTML widget that held it.
import { queryAll } from "./dom.js";

/**
 * @template {HTMLElement} Target
 * @typedef {{ container: Element, key: unknown, findElement: () => Target | undefined }} ElementReference
 */

/**
 * A button is identified by its action and value, and any other element by its index.
 * @template {HTMLElement} Target
 * @param {Target} element
 * @returns {ElementReference<Target>}
 */
export function createReference(element) {
  const container = element.closest(".widget-html");
  if (!container) return { container: element, key: null, findElement: () => element };
  /** @returns {Target[]} */
  const listCandidates = () => queryAll(element.localName, container);
  /**
   * @param {HTMLElement} candidate
   * @param {number} index
   */
  const getKey = (candidate, index) =>
    candidate.dataset.action ? `${candidate.dataset.action} ${candidate.getAttribute("value")}` : index;
  const key = getKey(element, listCandidates().indexOf(element));
  const findElement = () => listCandidates().find((candidate, index) => getKey(candidate, index) === key);
  return { container, key, findElement };
}
