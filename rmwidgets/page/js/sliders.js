// Tells the channel when a slider has moved, and sends Python what is typed into a slider's readout.
import { findChannel } from "./channel-registry.js";
import { captureEvent, findTarget, getClassSuffix } from "./dom.js";
import { controlEdited } from "./signals.js";

/** @type {HTMLElement | null} */
let draggedSlider = null;

/** @param {HTMLElement | null} slider */
function recordMove(slider) {
  if (!slider) return;
  findChannel(slider)?.recordChange(2); // the widget may be holding its last value back
  controlEdited.emit(slider);
}

/**
 * The widget's own handler would clamp the value silently.
 * @param {Event} event
 */
function submitReadout(event) {
  const readout = findTarget(event, ".rm-slider .widget-readout");
  if (!readout) return;
  const action = getClassSuffix(readout.closest(".rm-slider"), "rm-action-");
  const channel = findChannel(readout);
  if (!action || !channel) return;
  event.stopPropagation();
  event.preventDefault();
  channel.sendMessage("action", { action, value: readout.textContent ?? "" });
}

export function installSliders() {
  captureEvent("pointerdown", (event) => {
    draggedSlider = findTarget(event, ".rm-slider");
  });
  captureEvent("pointermove", ({ buttons }) => {
    if (draggedSlider && buttons) findChannel(draggedSlider)?.recordChange(2);
  });
  captureEvent("pointerup", () => recordMove(draggedSlider));
  captureEvent("keyup", (event) => {
    if (event.key !== "Tab" && findTarget(event, ".noUi-handle")) recordMove(findTarget(event, ".rm-slider"));
  });
  captureEvent("keydown", (event) => event.key === "Enter" && submitReadout(event));
  captureEvent("blur", submitReadout);
  captureEvent("focusout", submitReadout);
}
