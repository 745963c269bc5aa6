// Makes every button and link act on what is on screen, exactly once.
//
// A press first sends the text that is being typed, and waits until Python has answered.
/** @import { Channel } from "./channel.js" */
/** @import { Press } from "./double-tap.js" */
/** @import { ElementReference } from "./element-reference.js" */
import { findChannel, waitForChannels } from "./channel-registry.js";
import { captureEvent, findTarget, waitForDelay } from "./dom.js";
import { DoubleTapFilter, isSamePosition } from "./double-tap.js";
import { createReference } from "./element-reference.js";
import { revealValidationError } from "./focus.js";
import { trackTask } from "./idle.js";
import { navigateTo, updateLink } from "./links.js";
import { handleShare } from "./share.js";
import { commitTypedText, TEXT_BOX } from "./typing.js";
import { urlState } from "./url-state.js";

const LINK_TIMEOUT_MS = 5000; // after it, `drafts.js` saves the unanswered edits
// These read the text boxes, and must not act twice.
const SUBMIT_BUTTON =
  ".rm-primary, .rm-saves, .rm-rolls button, .rm-downloads button, [data-print], [data-share]";

/**
 * @typedef {HTMLButtonElement | HTMLAnchorElement} Pressable
 * @typedef {Press & ElementReference<Pressable> & { element: Pressable, channel?: Channel }} ElementPress
 */

// Tests inject `rmwidgetsClock`, so that their speed does not decide what is a double tap.
const doubleTapFilter = new DoubleTapFilter((event) => window.rmwidgetsClock?.(event) ?? event.timeStamp);
let isForwardingClick = false;
/** @type {ElementPress | undefined} */
let pointerDownPress;

/**
 * Click a widget's button at once, bypassing the queue.
 * @param {HTMLElement} button
 */
export function forwardClick(button) {
  isForwardingClick = true;
  // Not `button.click()`, which browsers ignore while the keyboard's own click is being dispatched.
  button.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true }));
  isForwardingClick = false;
  findChannel(button)?.recordMessage();
}

/**
 * @param {MouseEvent} event
 * @returns {ElementPress | undefined} Nothing, if the browser is to handle the event.
 */
function createPress(event) {
  const element = findTarget(event, ".rm-panel button, a[href]");
  const channel = element ? findChannel(element) : undefined;
  if (element instanceof HTMLButtonElement) {
    if (!channel || element.disabled) return;
  } else if (element instanceof HTMLAnchorElement) {
    const opensElsewhere = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey || element.target;
    if (!updateLink(element) || opensElsewhere) return;
  } else return;
  return { ...createReference(element), element, channel, event };
}

/**
 * @param {HTMLElement} button
 * @param {Channel} channel
 */
function activateButton(button, channel) {
  const { action, share, print: isPrint } = button.dataset;
  if (isPrint !== undefined) print();
  else if (share !== undefined) handleShare(button);
  else if (action) channel.sendMessage("action", { action, value: button.getAttribute("value") ?? "" });
  else forwardClick(button);
}

/**
 * @param {ElementPress} press
 * @param {Channel} channel
 */
function enqueueButtonPress(press, channel) {
  const pressedButton = press.findElement();
  press.blocksRepeat = pressedButton?.matches(SUBMIT_BUTTON);
  pressedButton?.setAttribute("aria-busy", "true");
  channel.enqueueTask(async () => {
    await channel.waitUntilSettled();
    const button = press.findElement(); // the answer may have redrawn it
    const panel = button?.closest(".rm-panel");
    const isAllowed = button?.isConnected && !(button.matches(SUBMIT_BUTTON) && revealValidationError(panel));
    if (isAllowed) activateButton(button, channel);
    await channel.waitUntilSettled();
    if (isAllowed && button.matches(".rm-to-top")) panel?.scrollIntoView();
    press.blocksRepeat = false;
    pressedButton?.removeAttribute("aria-busy");
  });
}

/** @param {ElementPress} press */
async function followLink(press) {
  if (!window.rmwidgetsHost?.isConnectionLost()) {
    await Promise.race([waitForChannels(), waitForDelay(LINK_TIMEOUT_MS)]);
  }
  const link = /** @type {HTMLAnchorElement} */ (press.findElement() ?? press.element);
  urlState.writeHistory();
  updateLink(link);
  navigateTo(link.href);
}

/** @param {ElementPress} press */
function handlePress(press) {
  if (!doubleTapFilter.acceptPress(press)) return;
  commitTypedText();
  if (press.element instanceof HTMLAnchorElement) trackTask(followLink(press));
  else if (press.channel) enqueueButtonPress(press, press.channel);
}

export function installPresses() {
  // Leaving a text box sends its text. The answer can redraw or move the button before the pointer is
  // released, and the browser then fires no click on it.
  captureEvent("pointerdown", (event) => {
    pointerDownPress = event.button ? undefined : createPress(event);
  });
  captureEvent("pointerup", (event) => {
    if (!pointerDownPress || !isSamePosition(event, pointerDownPress.event)) return;
    const elementUnderPointer = document.elementFromPoint(event.clientX, event.clientY);
    if (!pointerDownPress.element.contains(elementUnderPointer)) handlePress({ ...pointerDownPress, event });
  });
  captureEvent("click", (event) => {
    if (isForwardingClick) return;
    pointerDownPress = undefined;
    const press = createPress(event);
    if (!press) return;
    event.preventDefault();
    event.stopPropagation();
    handlePress(press);
  });
  captureEvent("input", (event) => findTarget(event, TEXT_BOX) && doubleTapFilter.clearHistory());
}
