// The events that the page's modules exchange. Listeners run in the order of their subscription.
/** @import { Channel } from "./channel.js" */

/** @template {unknown[]} Arguments */
class Signal {
  /** @type {((...values: Arguments) => unknown)[]} */
  #listeners = [];

  /** @param {(...values: Arguments) => unknown} listener */
  subscribe(listener) {
    this.#listeners.push(listener);
  }

  /** @param {Arguments} values */
  emit(...values) {
    for (const listener of this.#listeners) listener(...values);
  }
}

/** @type {Signal<[]>} A page has begun. A built site shows one page after another in the same document. */
export const pageEntered = new Signal();
/** @type {Signal<[]>} A built site is about to replace the page. */
export const pageLeaving = new Signal();
/** @type {Signal<[]>} Elements or classes have changed. It is debounced. */
export const domChanged = new Signal();
/** @type {Signal<[Channel]>} The channel has sent `hello`. */
export const channelOpened = new Signal();
/** @type {Signal<[Channel]>} Python has answered every message of the channel. */
export const channelSettled = new Signal();
/** @type {Signal<[HTMLElement]>} The user has changed a control or a slider. */
export const controlEdited = new Signal();
