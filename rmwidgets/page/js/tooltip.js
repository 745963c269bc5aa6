// A chart's values on hover or tap.
import { captureEvent, createElement } from "./dom.js";

const MARGIN_PX = 6;
const POINTER_OFFSET_PX = 18;
const tooltip = createElement("div", { className: "rm rm-tip" });

/**
 * @param {string} text
 * @param {number} x
 * @param {number} y
 */
export function showTooltip(text, x, y) {
  document.body.append(tooltip);
  tooltip.textContent = text;
  const minX = tooltip.offsetWidth / 2 + MARGIN_PX;
  tooltip.style.left = `${Math.max(minX, Math.min(x, innerWidth - minX))}px`;
  tooltip.style.top = `${Math.max(y - POINTER_OFFSET_PX, tooltip.offsetHeight + MARGIN_PX)}px`;
}

/** @param {PointerEvent} event */
function handlePointer({ pointerType, target, clientX, clientY }) {
  // A touch is captured by the element where it began.
  const element = pointerType === "touch" ? document.elementFromPoint(clientX, clientY) : target;
  /** @type {SVGElement | null} */
  const mark = element instanceof Element ? element.closest(".rm-plot :is(rect, circle)") : null;
  const title = mark?.querySelector("title");
  if (mark && title) {
    // The browser would show a <title> in a second tooltip.
    mark.dataset.tip = title.textContent;
    title.remove();
  }
  if (mark?.dataset.tip) showTooltip(mark.dataset.tip, clientX, clientY);
  else tooltip.remove();
}

export function installTooltip() {
  tooltip.setAttribute("role", "status");
  addEventListener("pointermove", handlePointer);
  addEventListener("pointerdown", handlePointer);
  captureEvent("scroll", () => tooltip.remove());
}
