// Edits to a panel's controls. A box's text goes to Python when the user leaves it or presses anything.
import { findChannel } from "./channel-registry.js";
import { captureEvent, findTarget, isStandalone } from "./dom.js";
import { controlEdited } from "./signals.js";

/**
 * @typedef {HTMLInputElement | HTMLTextAreaElement} TextBox
 * @typedef {TextBox | HTMLSelectElement} Control
 * @typedef {{ text: string }} TotalEdit One edit to a running total. Once sent, its text is idempotent.
 */

export const TEXT_BOX = ".rm-panel :is(input[type=text], textarea)";
const CONTROL = `${TEXT_BOX}, .rm-panel :is(select, input[type=checkbox])`;
// It picks the fighter that a form edits, so its answer fills the form's other controls.
export const SUBJECT_PICKER = ".rm-about-one select";
// A running total, such as damage taken. Signed text is a change to it. Its placeholder is the total.
export const TOTAL_BOX = ".rm-total input";
const SIGNED_TEXT = /^\s*[-+–−]/;

/** @type {WeakMap<Element, TotalEdit>} */
const latestTotalEdits = new WeakMap();
/** @type {TextBox | null} */
let dirtyBox = null;
/** @type {WeakSet<Event>} */
const replayedEvents = new WeakSet();

/** The box whose text has not been sent. */
export const getDirtyBox = () => dirtyBox;

/** @param {Element} box */
export const getLatestTotalEdit = (box) => latestTotalEdits.get(box);

/**
 * "+12" becomes "36+12", which gives the same total however often Python receives it.
 * @param {TextBox} box Python must have answered all that could change its total.
 * @param {string} text
 */
export const makeIdempotent = (box, text) => (SIGNED_TEXT.test(text) ? box.placeholder + text.trim() : text);

export function clearDirtyBox() {
  dirtyBox = null;
}

export function commitTypedText() {
  dirtyBox?.dispatchEvent(new Event("change", { bubbles: true }));
}

/**
 * Dispatch an event from within a queued task, so that it is not queued again.
 * @param {Control} control
 * @param {"input" | "change"} type
 */
export function replayEvent(control, type) {
  const event = new Event(type, { bubbles: true });
  replayedEvents.add(event);
  control.dispatchEvent(event);
}

/**
 * False for a menu that lacks the option.
 * @param {Control} control
 * @param {string} value
 */
export function acceptsValue(control, value) {
  return (
    !(control instanceof HTMLSelectElement) || [...control.options].some((option) => option.value === value)
  );
}

/**
 * A late answer from Python must not overwrite unsent text, nor deselect text that is about to be replaced.
 * @param {TextBox} box
 */
function guardValue(box) {
  const prototype = Object.getPrototypeOf(box);
  Object.defineProperty(box, "value", {
    configurable: true,
    get: () => Reflect.get(prototype, "value", box),
    set(text) {
      if (box === dirtyBox) return;
      const isAllSelected = box.value && box.selectionStart === 0 && box.selectionEnd === box.value.length;
      Reflect.set(prototype, "value", text, box);
      if (isAllSelected && box === document.activeElement) box.select();
    },
  });
}

/**
 * While a press waits for Python, later edits wait behind it.
 * @param {Event} event
 * @param {Control} control
 * @param {() => unknown} replay
 * @returns {boolean} Whether the event was deferred.
 */
function deferEvent(event, control, replay) {
  const channel = findChannel(control);
  if (!channel?.taskCount || replayedEvents.has(event)) return false;
  event.stopPropagation();
  channel.enqueueTask(replay);
  return true;
}

/**
 * @param {Control} control
 * @param {string} value
 */
async function replayChange(control, value) {
  if (!control.isConnected || !acceptsValue(control, value) || control === dirtyBox) return;
  control.value = value;
  replayEvent(control, "change");
  if (control.matches(SUBJECT_PICKER)) await findChannel(control)?.waitUntilSettled();
}

/**
 * Send an edit from within a queued task. Any text that the user has since typed stays in the box.
 * @param {TextBox} box
 * @param {TotalEdit} edit
 */
export function sendTotalEdit(box, edit) {
  const typedText = box === dirtyBox ? box.value : null;
  if (typedText !== null) dirtyBox = null;
  box.value = edit.text;
  edit.text = makeIdempotent(box, edit.text);
  latestTotalEdits.set(box, edit);
  replayEvent(box, "change");
  if (typedText === null) return;
  box.value = typedText;
  dirtyBox = box;
}

/**
 * Each edit waits for the answer to the previous one. A widget would merge "+5" and "+5" into one value.
 * @param {Event} event
 * @param {TextBox} box
 */
function queueTotalEdit(event, box) {
  const channel = findChannel(box);
  if (channel || isStandalone()) event.stopPropagation(); // `drafts.js` sends it once a channel opens
  if (box !== dirtyBox) return; // the browser's own event on blur, for text that has been committed
  dirtyBox = null;
  const edit = { text: box.value };
  latestTotalEdits.set(box, edit);
  controlEdited.emit(box);
  channel?.enqueueTask(async () => {
    await channel.waitUntilSettled();
    if (box.isConnected) sendTotalEdit(box, edit);
    await channel.waitUntilSettled();
  });
}

/**
 * Typing replaces a total. A sign does so even after the user has moved the caret into it.
 * @param {Event} event
 */
function selectTotal(event) {
  /** @type {TextBox | null} */
  const box = findTarget(event, TOTAL_BOX);
  if (!box || box === dirtyBox || box !== document.activeElement) return;
  if (!(event instanceof InputEvent) || SIGNED_TEXT.test(event.data ?? "")) box.select();
}

/** @param {Event} event */
function handleInput(event) {
  /** @type {TextBox | null} */
  const box = findTarget(event, TEXT_BOX);
  if (!box) return;
  if (box !== dirtyBox) {
    commitTypedText();
    guardValue(box);
    dirtyBox = box;
  }
  if (!box.closest(".rm-as-typed")) return;
  const isDeferred = deferEvent(event, box, () => box === dirtyBox && replayEvent(box, "input"));
  if (!isDeferred) findChannel(box)?.recordChange();
}

/** @param {Event} event */
function handleChange(event) {
  /** @type {Control | null} */
  const control = findTarget(event, CONTROL);
  if (!control) return;
  if (control.matches(TOTAL_BOX) && !replayedEvents.has(event)) {
    return queueTotalEdit(event, /** @type {TextBox} */ (control));
  }
  if (control === dirtyBox) dirtyBox = null;
  controlEdited.emit(control);
  const { value } = control;
  if (control.type !== "checkbox" && deferEvent(event, control, () => replayChange(control, value))) return;
  const channel = findChannel(control);
  channel?.recordChange();
  if (control.matches(SUBJECT_PICKER) && !replayedEvents.has(event)) {
    channel?.enqueueTask(() => channel.waitUntilSettled());
  }
}

/** @param {KeyboardEvent} event */
function handleEnter(event) {
  const box = findTarget(event, ".rm-panel input[type=text], .rm-formula textarea");
  if (!box || event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  /** @type {HTMLElement | null | undefined} */
  const submitButton = box.closest(".rm-submits")?.querySelector(".rm-primary");
  if (submitButton) submitButton.click();
  else commitTypedText();
  selectTotal(event);
}

/**
 * After a submit button is pressed by keyboard, typing continues in its box.
 * @param {MouseEvent} event
 */
function refocusBox(event) {
  const button = findTarget(event, ".rm-submits .rm-primary");
  if (!event.detail && button === document.activeElement)
    button?.parentElement?.querySelector("input")?.focus();
}

export function installTyping() {
  captureEvent("focusin", (event) => {
    /** @type {TextBox | null} */
    const box = findTarget(event, TEXT_BOX);
    if (box) guardValue(box);
  });
  captureEvent("focusin", selectTotal);
  captureEvent("click", selectTotal); // a tap places the caret after `focusin`
  captureEvent("beforeinput", selectTotal);
  captureEvent("input", handleInput);
  captureEvent("change", handleChange);
  captureEvent("focusout", ({ target }) => target === dirtyBox && commitTypedText());
  captureEvent("keydown", handleEnter);
  captureEvent("click", refocusBox);
}
