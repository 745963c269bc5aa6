// Registers the service worker that caches the site.
/** @import { UpdateMonitor } from "./update-monitor.js" */
import { waitForCacheWrites } from "./asset-cache.js";
import { SERVICE_WORKER_PATH } from "./published-build.js";
import { loadPages, rootClasses, rootUrl } from "./site.js";

/**
 * @param {Promise<unknown>} pythonReady Registration waits for it, so that no file is downloaded twice.
 * @param {UpdateMonitor} updateMonitor
 */
export async function installOfflineSupport(pythonReady, updateMonitor) {
  await pythonReady;
  await loadPages();
  await waitForCacheWrites();
  if (updateMonitor.status === "removed") return;
  try {
    await navigator.serviceWorker.register(rootUrl + SERVICE_WORKER_PATH);
    await navigator.serviceWorker.ready;
    rootClasses.add("rm-kept-offline");
  } catch {
    // An insecure context or a private window has no service workers.
  }
}
