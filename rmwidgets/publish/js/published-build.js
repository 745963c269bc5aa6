// Finds out which build the host serves now, and releases the address of a site that it no longer serves.
import { getCacheName } from "./asset-cache.js";

// Installed browsers look for updates at this URL, so it must not change.
export const SERVICE_WORKER_PATH = "keeper.js";
const REQUEST_TIMEOUT_MS = 20_000;
const TRANSIENT_STATUSES = [408, 429];
// The pages archive is named by its content, which includes the names of the scripts and so the rules.
const BUILD_ID = /"pages": "(assets\/[0-9a-f]+-pages\.pack)"/;

/**
 * @param {string} rootUrl
 * @returns {Promise<{ status: "published" | "removed" | "unreachable", buildId?: string }>}
 */
export async function fetchPublishedBuild(rootUrl) {
  try {
    const response = await fetch(rootUrl + SERVICE_WORKER_PATH, {
      cache: "no-store",
      redirect: "manual",
      signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS),
    });
    if (response.status >= 500 || TRANSIENT_STATUSES.includes(response.status))
      return { status: "unreachable" };
    // Another application may answer every path with status 200.
    const buildId = response.ok ? (await response.text()).match(BUILD_ID)?.[1] : undefined;
    return buildId ? { status: "published", buildId } : { status: "removed" };
  } catch {
    return { status: "unreachable" };
  }
}

/**
 * Unregister the service worker and delete its cache. The reader's stored data stays.
 * @param {ServiceWorkerRegistration} registration
 */
export async function uninstallSite(registration) {
  await registration.unregister();
  await caches.delete(getCacheName(registration.scope));
}
