// The message channel to one kernel, and the queue of user actions that wait for it.
// `page/line.py` is the other end.
//
// A channel is settled once Python has answered all that the user has done. It finds that out by sending
// `settle` after the user's messages. A widget holds its next value back until its last one is answered,
// so two changes take two round trips, one after the other.

const MAX_ROUND_TRIPS = 2;
const SETTLE_DELAY_MS = 150;
const MAX_SETTLE_DELAY_MS = 400; // during continuous changes
const ANSWER_TIMEOUT_MS = 600; // after that delay, until the user's change is overdue

/**
 * @typedef {object} ChannelListener
 * @property {(message: any) => void} onMessage Any message from Python but `settled`.
 * @property {() => void} onSettled
 * @property {(isOverdue: boolean) => void} onOverdue From a change's timeout until the channel is settled.
 * @property {() => void} onActivity `isIdle` may have changed.
 */

export class Channel {
  /** The page has been replaced. */
  isClosed = false;
  /** Queued tasks, with the running one. */
  taskCount = 0;
  #model;
  #listener;
  #pendingRoundTrips = 0;
  #isAwaitingReply = false;
  /** @type {(() => void)[]} */
  #settleCallbacks = [];
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  /** @type {number | undefined} */
  #settleTimer;
  /** @type {number | undefined} */
  #overdueTimer;
  #isOverdue = false;

  /**
   * @param {WidgetModel} model
   * @param {ChannelListener} listener
   */
  constructor(model, listener) {
    this.#model = model;
    this.#listener = listener;
    model.on("msg:custom", (message) => this.#handleMessage(message));
  }

  get model() {
    return this.#model;
  }

  get isSettled() {
    return !this.#pendingRoundTrips && !this.#isAwaitingReply;
  }

  get isIdle() {
    return this.isSettled && !this.taskCount;
  }

  /**
   * @param {string} type
   * @param {object} fields
   * @param {ArrayBuffer[]} buffers
   */
  sendMessage(type, fields = {}, buffers = []) {
    this.#transmit({ type, ...fields }, buffers);
    this.recordMessage();
  }

  /**
   * Send a message that the user has not caused. The figures match the controls while it is unanswered.
   * @param {string} type
   * @param {object} fields
   */
  sendBackgroundMessage(type, fields) {
    this.#transmit({ type, ...fields });
    this.#scheduleSettle(this.#pendingRoundTrips ? 0 : 1);
  }

  /** A message or a button's click has been sent. Neither is held back, so one round trip covers any number. */
  recordMessage() {
    this.recordChange(this.#pendingRoundTrips ? 0 : 1);
  }

  /** A widget's value has changed `changeCount` times. */
  recordChange(changeCount = 1) {
    if (this.#overdueTimer === undefined) this.#startOverdueTimer();
    this.#scheduleSettle(changeCount);
  }

  #startOverdueTimer() {
    clearTimeout(this.#overdueTimer);
    this.#overdueTimer = setTimeout(() => {
      this.#overdueTimer = setTimeout(() => this.#setOverdue(true), ANSWER_TIMEOUT_MS);
      this.#requestSettle();
    }, MAX_SETTLE_DELAY_MS);
  }

  /** @param {boolean} isOverdue */
  #setOverdue(isOverdue) {
    if (this.#isOverdue === isOverdue) return;
    this.#isOverdue = isOverdue;
    this.#listener.onOverdue(isOverdue);
  }

  /** @param {number} changeCount */
  #scheduleSettle(changeCount) {
    this.#pendingRoundTrips = Math.min(this.#pendingRoundTrips + changeCount, MAX_ROUND_TRIPS);
    clearTimeout(this.#settleTimer);
    const delay = this.#settleCallbacks.length ? 0 : SETTLE_DELAY_MS;
    this.#settleTimer = setTimeout(() => this.#requestSettle(), delay);
    this.#listener.onActivity();
  }

  /** @returns {Promise<void>} */
  waitUntilSettled() {
    if (this.isSettled) return Promise.resolve();
    setTimeout(() => this.#requestSettle(), 0); // after the current event has reached its widget
    return new Promise((resolve) => this.#settleCallbacks.push(resolve));
  }

  /**
   * Run `task` after the earlier ones have finished. An error is reported, and later tasks still run.
   * @param {() => unknown} task
   */
  enqueueTask(task) {
    this.taskCount += 1;
    this.#listener.onActivity();
    this.#queue = this.#queue
      .then(task)
      .catch(reportError)
      .finally(() => {
        this.taskCount -= 1;
        this.#listener.onActivity();
      });
    return this.#queue;
  }

  /**
   * @param {object} message
   * @param {ArrayBuffer[]} [buffers]
   */
  #transmit(message, buffers) {
    try {
      this.#model.send(message, undefined, buffers);
    } catch {
      // Voila closes the comm when the page begins to unload. The channel then correctly never settles.
    }
  }

  #requestSettle() {
    if (this.#isAwaitingReply || !this.#pendingRoundTrips) return;
    this.#isAwaitingReply = true;
    this.#pendingRoundTrips -= 1;
    this.#transmit({ type: "settle" });
  }

  /** @param {{ type: string }} message */
  #handleMessage(message) {
    // A replaced page's late writes to storage still count.
    if (this.isClosed && !message.type.startsWith("keep")) return;
    if (message.type !== "settled") return this.#listener.onMessage(message);
    this.#isAwaitingReply = false;
    if (this.#pendingRoundTrips) {
      if (this.#overdueTimer !== undefined) this.#startOverdueTimer();
      return this.#requestSettle();
    }
    clearTimeout(this.#overdueTimer);
    this.#overdueTimer = undefined;
    this.#setOverdue(false);
    this.#listener.onSettled();
    for (const resolve of this.#settleCallbacks.splice(0)) resolve();
    this.#listener.onActivity();
  }
}
