// Connects a `ConnectionMonitor` to the window and to Voila.
// After a reload, the page's values come from its URL and from storage.
import { createBanner } from "./connection-banner.js";
import { ConnectionMonitor } from "./connection-monitor.js";
import { captureEvent, findTarget, getSiteRoot } from "./dom.js";
import { readPageConfig, waitForApp, waitForRestore } from "./voila.js";

/** @param {ConnectionMonitor} monitor */
function observeWindow(monitor) {
  setInterval(() => monitor.handleTick(), 1000);
  captureEvent("visibilitychange", () => document.hidden || monitor.handleVisible());
  addEventListener("offline", () => monitor.handleOffline());
  captureEvent("error", (event) => {
    /** @type {(HTMLScriptElement & HTMLLinkElement) | null} */
    const resource = findTarget(event, "script, link[rel=stylesheet]");
    if ((resource?.src || resource?.href)?.startsWith(location.origin)) monitor.handleLoadError();
  });
  addEventListener("load", () => {
    const isTruncated = getSiteRoot() && !document.querySelector("footer");
    if (isTruncated) monitor.handleLoadError();
  });
  captureEvent("beforeunload", () => monitor.handleLeaving());
  addEventListener("pageshow", ({ persisted }) => persisted && monitor.handleReturn());
}

/**
 * @param {ConnectionMonitor} monitor
 * @returns {Promise<WidgetManager>} It stays pending if Voila's request for the kernel has failed.
 */
async function observeVoila(monitor) {
  const { widgetManager: manager } = await waitForApp();
  if (!manager) return new Promise(() => monitor.handleLoadError());
  monitor.attachKernel(manager.kernel);
  await waitForRestore(manager);
  monitor.handleRestored();
  return manager;
}

/** It does nothing on a page without a Voila kernel. */
export function installWatchdog() {
  const { baseUrl, kernelId } = readPageConfig();
  if (!kernelId || window.rmwidgetsHost) return;
  /** @type {ConnectionMonitor} */
  const monitor = new ConnectionMonitor(
    (timeoutMs) =>
      fetch(`${baseUrl}api/kernels/${kernelId}`, {
        headers: { "X-XSRFToken": document.cookie.match(/\b_xsrf=([^;]*)/)?.[1] ?? "" }, // for JupyterHub
        cache: "no-store",
        signal: AbortSignal.timeout(timeoutMs),
      }),
    createBanner(() => monitor.reconnectNow()),
  );
  observeWindow(monitor);
  window.rmwidgetsHost = {
    restoredManager: observeVoila(monitor),
    isConnectionLost: () => monitor.isLost,
    navigate: (url) => monitor.navigateTo(url),
  };
}
