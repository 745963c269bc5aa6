// Connects an `UpdateMonitor` to the window, and shows its status.
/** @import { UpdateStatus } from "./update-monitor.js" */
import { captureEvent } from "../../page/js/dom.js";
import { setNotice } from "../../page/js/notices.js";
import { getPagesPath, rootClasses, rootUrl } from "./site.js";
import { UpdateMonitor } from "./update-monitor.js";

const CHECK_INTERVAL_MS = 60_000;
const OLD_RULES = "This page still plays by the previous version's rules.";
const MESSAGES = {
  current: "",
  downloading: `A new version of this site is downloading. ${OLD_RULES}`,
  incomplete: `A new version of this site has not downloaded in full. ${OLD_RULES}`,
  ready: `This site has been updated. ${OLD_RULES}`,
  removed: "This site is no longer published here. It works until you close or reload this tab.",
};

/** @param {UpdateStatus} status */
function showStatus(status) {
  rootClasses.toggle("rm-outdated", status === "ready"); // the router then loads its next page anew
  const buttons = { ...(status === "ready" && { Reload: () => location.reload() }) };
  setNotice("update", MESSAGES[status], { buttons, isUrgent: true });
}

export function installUpdates() {
  const monitor = new UpdateMonitor(rootUrl, getPagesPath(), showStatus);
  const checkIfVisible = () => !document.hidden && navigator.onLine && monitor.checkForUpdate();
  for (const type of /** @type {const} */ (["pointerdown", "keydown", "input"])) {
    captureEvent(type, () => {
      monitor.hasInteracted = true;
    });
  }
  captureEvent("visibilitychange", checkIfVisible);
  addEventListener("online", checkIfVisible);
  navigator.serviceWorker?.addEventListener("controllerchange", checkIfVisible);
  setInterval(checkIfVisible, CHECK_INTERVAL_MS);
  checkIfVisible();
  return monitor;
}
