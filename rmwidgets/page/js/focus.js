// Keeps the keyboard focus through a redraw, and scrolls new messages into view.
import { captureEvent, findTarget, queryAll } from "./dom.js";
import { createReference } from "./element-reference.js";
import { domChanged } from "./signals.js";

/** @type {{ element: HTMLElement, findElement: () => HTMLElement | undefined } | null} */
let focused = null;
/** @type {WeakSet<Element>} */
const revealedElements = new WeakSet();

function restoreFocus() {
  if (!focused || focused.element.isConnected || document.activeElement !== document.body) return;
  focused.findElement()?.focus({ preventScroll: true });
}

function revealNewElements() {
  for (const element of queryAll(".rm-comes-up")) {
    if (revealedElements.has(element) || !element.offsetParent) continue;
    revealedElements.add(element);
    // A control's message scrolls only while that control is in use, and not when a link opens on it.
    const isInUse = element.closest(".rm-control")?.contains(document.activeElement);
    if (isInUse || !element.matches(".rm-note *")) element.scrollIntoView({ block: "nearest" });
  }
}

/**
 * Rejected text is on screen but not in use, so an action that would use it shows the error instead.
 * @param {Element | null} [panel] Search it and the house rules. The default is the whole page.
 * @returns {boolean} Whether there is such an error.
 */
export function revealValidationError(panel) {
  const scopes = panel ? [panel, ...queryAll(".rm-house-rules")] : [document];
  const error = scopes
    .flatMap((scope) => queryAll(".rm-refused", scope))
    .find((element) => element.offsetParent);
  error?.scrollIntoView({ block: "center" });
  return Boolean(error);
}

export function installFocus() {
  captureEvent("focusin", (event) => {
    const element = findTarget(event, ".rm-panel .widget-html :is(a, button)");
    focused = element && { element, ...createReference(element) };
  });
  domChanged.subscribe(restoreFocus);
  domChanged.subscribe(revealNewElements);
}
