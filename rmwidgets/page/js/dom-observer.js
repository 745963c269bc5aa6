// Emits `domChanged`, and reports outputs that are not rendered yet.
import { queryAll } from "./dom.js";
import { addBusyCheck, refreshIdleState } from "./idle.js";
import { domChanged } from "./signals.js";

const DEBOUNCE_MS = 60;
/** @type {number | undefined} */
let debounceTimer;

function scheduleSignal() {
  if (debounceTimer) return;
  debounceTimer = setTimeout(() => {
    debounceTimer = undefined;
    domChanged.emit();
    refreshIdleState();
  }, DEBOUNCE_MS);
  refreshIdleState();
}

function isRendering() {
  return (
    document.readyState !== "complete" ||
    Boolean(debounceTimer || document.querySelector(".rm-runner progress, .rm-still")) ||
    queryAll(".output.live").some((output) => !output.querySelector(":scope > * > .lm-Widget"))
  );
}

export function installDomObserver() {
  const options = { subtree: true, childList: true, attributeFilter: ["class"] };
  new MutationObserver(scheduleSignal).observe(document.documentElement, options);
  addBusyCheck(isRendering);
  addEventListener("load", refreshIdleState);
  scheduleSignal();
}
