// Recognizes a press that only repeats the previous one.

const DOUBLE_TAP_MS = 400;
const DOUBLE_CLICK_MS = 600; // for a second click that the browser itself counts as one
const TAP_RADIUS_PX = 20;

/**
 * @typedef {object} Press
 * @property {unknown} container With `key`, it identifies the button across redraws.
 * @property {unknown} key
 * @property {MouseEvent & { pointerType?: string }} event
 * @property {boolean} [blocksRepeat] Python has not answered it, and it must not happen twice.
 */

/**
 * @param {{ clientX: number, clientY: number }} a
 * @param {{ clientX: number, clientY: number }} b
 */
export const isSamePosition = (a, b) =>
  Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) < TAP_RADIUS_PX;

export class DoubleTapFilter {
  /** @type {Press | undefined} */
  #previous;
  #previousTime = 0;
  #getEventTime;

  /** @param {(event: Event) => number} getEventTime In milliseconds. */
  constructor(getEventTime) {
    this.#getEventTime = getEventTime;
  }

  /**
   * @param {Press} press
   * @returns {boolean} False if it is a repeat.
   */
  acceptPress(press) {
    const time = this.#getEventTime(press.event);
    if (this.#previous && isRepeat(press, this.#previous, time - this.#previousTime)) return false;
    this.#previous = press;
    this.#previousTime = time;
    return true;
  }

  clearHistory() {
    this.#previous = undefined;
  }
}

/**
 * @param {Press} press
 * @param {Press} previous
 * @param {number} elapsedMs
 */
function isRepeat({ container, key, event }, previous, elapsedMs) {
  const isSameButton = container === previous.container && key === previous.key;
  if (isSameButton && previous.blocksRepeat) return true;
  if (elapsedMs > (event.detail === 2 ? DOUBLE_CLICK_MS : DOUBLE_TAP_MS)) return false;
  // The first tap can put another button under the finger. A key press has no position.
  return isSameButton || (Boolean(event.pointerType) && isSamePosition(event, previous.event));
}
