// Asks Python to build a panel when it comes within one viewport height of the screen.
import { findChannel } from "./channel-registry.js";
import { getClassSuffix, queryAll } from "./dom.js";
import { addBusyCheck, refreshIdleState } from "./idle.js";
import { channelOpened, domChanged } from "./signals.js";

/** @param {Element} panel */
export function buildPanel(panel) {
  const action = getClassSuffix(panel, "rm-unbuilt-");
  if (action) findChannel(panel)?.sendBackgroundMessage("action", { action, value: "" });
}

export function installLazyPanels() {
  /** @type {WeakSet<Element>} */
  const observedPanels = new WeakSet();
  /** @type {Set<Element>} Observed, but the observer has not reported on them yet. */
  const unmeasuredPanels = new Set();
  const observer = new IntersectionObserver(
    (entries) => {
      for (const { target, isIntersecting } of entries) {
        unmeasuredPanels.delete(target);
        if (!isIntersecting) continue;
        buildPanel(target);
        observer.unobserve(target);
      }
      refreshIdleState();
    },
    { rootMargin: "100% 0px" },
  );

  function observePanels() {
    for (const panel of queryAll(".rm-unbuilt")) {
      if (observedPanels.has(panel) || !findChannel(panel)) continue;
      observedPanels.add(panel);
      unmeasuredPanels.add(panel);
      observer.observe(panel);
    }
  }

  addBusyCheck(() => [...unmeasuredPanels].some((panel) => panel.isConnected));
  domChanged.subscribe(observePanels);
  channelOpened.subscribe(observePanels);
}
