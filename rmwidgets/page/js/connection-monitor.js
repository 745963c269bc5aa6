// Decides when a Voila page has lost its kernel, or never got one, and when a reload can help.
// It never reloads for slowness alone, nor while the server is unreachable.
import { readTabValue, writeTabValue } from "./tab-storage.js";

// In ticks of a one-second timer, which slows down with a busy processor.
const PING_AFTER_TICKS = 4;
const PING_TIMEOUT_TICKS = 2;
const PROBE_AFTER_TICKS = PING_AFTER_TICKS + PING_TIMEOUT_TICKS;
const MAX_SILENT_TICKS = 25; // with the server reachable and the kernel idle
const SLOW_NAVIGATION_TICKS = 3;
const MAX_RELOADS = 4; // in a row, without the widgets being restored

const PROBE_TIMEOUT_MS = 4000;
const LOADING_PROBE_TIMEOUT_MS = 10_000;

/** @typedef {"connected" | "reconnecting" | "unreachable" | "failed" | "leaving"} ConnectionStatus */

const getReloadCount = () => Number(readTabValue("tries"));
/** @param {number} count */
const setReloadCount = (count) => writeTabValue("tries", count);

export class ConnectionMonitor {
  /** @type {Kernel | undefined} */
  #kernel;
  #needsReload = false;
  #isUnreachable = false;
  #silentTicks = 0;
  /** Since the browser began to leave the page. It is 0 otherwise. */
  #leavingTicks = 0;
  #isProbing = false;
  /** @type {string | undefined} A link that waits for the server. */
  #pendingUrl;
  #fetchKernel;
  #showStatus;

  /**
   * @param {(timeoutMs: number) => Promise<Response>} fetchKernel Requests the kernel's model from the server.
   * @param {(status: ConnectionStatus) => void} showStatus
   */
  constructor(fetchKernel, showStatus) {
    this.#fetchKernel = fetchKernel;
    this.#showStatus = showStatus;
  }

  get isLost() {
    return this.#needsReload || this.#isUnreachable;
  }

  /** @returns {ConnectionStatus} */
  get #status() {
    if (this.#leavingTicks) return this.#leavingTicks > SLOW_NAVIGATION_TICKS ? "leaving" : "connected";
    if (this.#isUnreachable) return "unreachable";
    if (!this.#needsReload) return "connected";
    return getReloadCount() < MAX_RELOADS ? "reconnecting" : "failed";
  }

  /** @param {Kernel} kernel */
  attachKernel(kernel) {
    this.#kernel = kernel;
    this.#silentTicks = 0;
    let wasConnected = kernel.connectionStatus === "connected";
    kernel.connectionStatusChanged.connect((_, status) => {
      // Updates may have been missed, so only a reload is safe.
      this.#needsReload ||= status === "disconnected" || (wasConnected && status !== "connected");
      wasConnected ||= status === "connected";
      this.#checkConnection();
    });
    kernel.statusChanged.connect((_, status) => {
      this.#needsReload ||= /dead|restarting/.test(status);
    });
    kernel.anyMessage.connect((_, { direction }) => {
      if (direction !== "recv") return;
      this.#silentTicks = 0;
      if (!this.#isUnreachable || this.#needsReload) return;
      this.#isUnreachable = false;
      this.#showStatus(this.#status);
    });
  }

  handleRestored() {
    setReloadCount(0);
  }

  /** A part of the page did not arrive. */
  handleLoadError() {
    this.#needsReload = true;
    this.#checkConnection();
  }

  handleTick() {
    if (this.#leavingTicks) this.#leavingTicks += 1;
    if (!document.hidden && ++this.#silentTicks === PING_AFTER_TICKS) this.#pingKernel();
    this.#checkConnection();
  }

  handleVisible() {
    this.#silentTicks = PING_AFTER_TICKS;
    this.#pingKernel();
  }

  handleOffline() {
    this.#silentTicks = Math.max(this.#silentTicks, PROBE_AFTER_TICKS);
    this.#pingKernel();
    this.#checkConnection();
  }

  /** Voila shuts the kernel down on `beforeunload`, so a page that stays or comes back needs a reload. */
  handleLeaving() {
    this.#leavingTicks = 1;
    this.#needsReload = true;
  }

  /** The page has come back from the back/forward cache. */
  handleReturn() {
    this.#leavingTicks = 0;
    this.#pendingUrl = undefined;
    this.#checkConnection();
  }

  /** The user has asked to reconnect, or to stay on this page. */
  async reconnectNow() {
    if (this.#leavingTicks) {
      stop();
      this.#pendingUrl = undefined;
    }
    this.#leavingTicks = 0;
    this.#needsReload = true;
    setReloadCount(0);
    await this.#recoverPage();
  }

  /**
   * While the server is unreachable, a link waits: it would end on the browser's error page.
   * @param {string} url
   */
  navigateTo(url) {
    if (this.#isUnreachable) this.#pendingUrl = url;
    else location.assign(url);
  }

  #pingKernel() {
    if (!this.#needsReload) this.#kernel?.requestKernelInfo().catch(() => {});
  }

  async #checkConnection() {
    this.#showStatus(this.#status);
    const isSuspect =
      this.isLost || this.#silentTicks >= (this.#kernel ? PROBE_AFTER_TICKS : PING_TIMEOUT_TICKS);
    if (!isSuspect || this.#leavingTicks || document.hidden || this.#isProbing) return;
    this.#isProbing = true;
    await this.#recoverPage();
    this.#isProbing = false;
    if (!this.#kernel) this.#silentTicks = 0;
  }

  async #probeServer() {
    try {
      const response = await this.#fetchKernel(this.#kernel ? PROBE_TIMEOUT_MS : LOADING_PROBE_TIMEOUT_MS);
      this.#isUnreachable = response.status >= 500; // from a proxy whose upstream is down
      this.#needsReload ||= [403, 404].includes(response.status);
      if (!response.ok || !this.#kernel) return;
      const isBusy = (await response.json()).execution_state === "busy";
      if (isBusy) this.#silentTicks = Math.min(this.#silentTicks, PROBE_AFTER_TICKS);
      this.#needsReload ||= this.#silentTicks > MAX_SILENT_TICKS;
    } catch (error) {
      this.#isUnreachable = true;
      // A network error before the kernel is attached has also cut off what was loading.
      this.#needsReload ||= !this.#kernel && /** @type {Error} */ (error).name !== "TimeoutError";
    }
  }

  async #recoverPage() {
    await this.#probeServer();
    if (!this.#isUnreachable && !this.#leavingTicks) {
      if (this.#pendingUrl) location.assign(this.#pendingUrl);
      else if (this.#needsReload && getReloadCount() < MAX_RELOADS) {
        setReloadCount(getReloadCount() + 1);
        location.reload();
      }
    }
    this.#showStatus(this.#status);
  }
}
