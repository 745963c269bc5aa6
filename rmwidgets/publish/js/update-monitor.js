// Moves a tab to the build that the host serves now. It never reloads a page that the reader has used.
import { readTabValue, writeTabValue } from "../../page/js/tab-storage.js";
import { fetchPublishedBuild, uninstallSite } from "./published-build.js";

/** @typedef {"current" | "downloading" | "incomplete" | "ready" | "removed"} UpdateStatus */

/**
 * @param {ServiceWorkerRegistration} registration
 * @returns {Promise<boolean>} Whether the host's service worker is now the active one.
 */
async function updateServiceWorker(registration) {
  try {
    await registration.update();
  } catch {
    return false;
  }
  const worker = registration.installing ?? registration.waiting;
  while (worker && !["activating", "activated", "redundant"].includes(worker.state)) {
    await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
  }
  return worker?.state !== "redundant";
}

export class UpdateMonitor {
  hasInteracted = false;
  /** @type {UpdateStatus} */
  status = "current";
  /** @type {Promise<void> | undefined} */
  #pendingCheck;
  #rootUrl;
  #buildId;
  #showStatus;

  /**
   * @param {string} rootUrl
   * @param {string} buildId This tab's.
   * @param {(status: UpdateStatus) => void} showStatus
   */
  constructor(rootUrl, buildId, showStatus) {
    this.#rootUrl = rootUrl;
    this.#buildId = buildId;
    this.#showStatus = showStatus;
  }

  checkForUpdate() {
    this.#pendingCheck ??= this.#runCheck().finally(() => {
      this.#pendingCheck = undefined;
    });
    return this.#pendingCheck;
  }

  async #runCheck() {
    const { status, buildId } = await fetchPublishedBuild(this.#rootUrl);
    if (status === "unreachable") return;
    if (buildId === this.#buildId) {
      writeTabValue("reloadedFor", null);
      return this.#setStatus("current");
    }
    const registration = await this.#findRegistration();
    if (!buildId) {
      if (registration) await uninstallSite(registration);
      this.#setStatus("removed");
      // Otherwise the page came from the host, and a reload would give the same.
      if (navigator.serviceWorker?.controller) this.#reloadOnce("removed");
      return;
    }
    if (registration) {
      if (this.status === "current") this.#setStatus("downloading");
      if (!(await updateServiceWorker(registration))) return this.#setStatus("incomplete");
    }
    this.#setStatus("ready");
    this.#reloadOnce(buildId);
  }

  /** The browser may return the registration of another site, at a parent path. */
  async #findRegistration() {
    const registration = await navigator.serviceWorker?.getRegistration(this.#rootUrl).catch(() => undefined);
    return registration?.scope === this.#rootUrl ? registration : undefined;
  }

  /** @param {UpdateStatus} status */
  #setStatus(status) {
    this.status = status;
    this.#showStatus(status);
  }

  /**
   * A cache in front of the host can keep serving the old page, so a reload is tried once for each `target`.
   * @param {string} target
   */
  #reloadOnce(target) {
    if (this.hasInteracted || readTabValue("reloadedFor") === target) return;
    writeTabValue("reloadedFor", target);
    if (readTabValue("reloadedFor") === target) location.reload();
  }
}
