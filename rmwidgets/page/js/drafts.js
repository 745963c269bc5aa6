// Edits that Python has not answered survive a reload, Back, and a lost connection.
// Each is saved in the tab with its control's path, and replayed when the page opens again.
/** @import { Channel } from "./channel.js" */
/** @import { PathStep } from "./control-path.js" */
/** @import { Control, TextBox, TotalEdit } from "./typing.js" */
import { findChannel } from "./channel-registry.js";
import { getControlPath, isControlPath, listMembers } from "./control-path.js";
import { captureEvent, isStandalone, queryAll, requireElement, waitForDelay } from "./dom.js";
import { buildPanel } from "./lazy-panels.js";
import { forwardClick } from "./presses.js";
import { removeRules } from "./query.js";
import { channelOpened, channelSettled, controlEdited, pageEntered, pageLeaving } from "./signals.js";
import { readTabValue, writeTabValue } from "./tab-storage.js";
import {
  acceptsValue,
  clearDirtyBox,
  getDirtyBox,
  getLatestTotalEdit,
  makeIdempotent,
  replayEvent,
  sendTotalEdit,
  TOTAL_BOX,
} from "./typing.js";
import { urlState } from "./url-state.js";

/** @typedef {{ way: PathStep[], value: string | boolean, focused: boolean }} Draft As stored. */

const MAX_RENDER_POLLS = 40;
/** @type {Map<object, Draft>} By control. Edits to a running total add up, so each has its own key. */
const unansweredDrafts = new Map();
/** @type {Draft[]} */
let draftsToReplay = [];

/**
 * The house rules' editor is the same on every page, so its drafts belong to the tab.
 * @param {Draft} draft
 */
const isRulesDraft = ({ way }) => way[0][0] === ".rm-house-rules";

/** @param {Control} control */
const getValue = (control) =>
  control instanceof HTMLInputElement && control.type === "checkbox" ? control.checked : control.value;

/**
 * @param {Element} element A control, or a slider, which is recorded as its text box.
 * @param {boolean} isFocused
 */
export function recordDraft(element, isFocused = false) {
  const handle = element.querySelector(".noUi-handle");
  const control = /** @type {Control | null} */ (
    handle ? element.closest(".rm-control")?.querySelector("input") : element
  );
  if (!control || control.closest(".rm-submits:not(.rm-draft, .rm-still *)")) return;
  // An edit to a fighter or a character needs the selection that it applies to.
  const subjectPicker = control.closest(".rm-about-one")?.querySelector("select");
  if (subjectPicker && subjectPicker !== control) recordDraft(subjectPicker);
  // Removing a focused box can fire one more change event.
  const focused = isFocused || Boolean(unansweredDrafts.get(control)?.focused);
  const shownValue = handle ? `${Number(handle.getAttribute("aria-valuenow"))}` : getValue(control);
  const value = control.matches(TOTAL_BOX) ? "+0" : shownValue; // only the focus: `recordEdit` has its edits
  unansweredDrafts.delete(control); // so that the map stays in the order of the edits
  unansweredDrafts.set(control, { way: getControlPath(control), value, focused });
}

/**
 * @param {TextBox} box
 * @param {TotalEdit} edit
 * @returns {Draft[]} The selection that the edit applies to, if there is one, and then the edit.
 */
function createTotalDrafts(box, edit) {
  const picker = box.closest(".rm-about-one")?.querySelector("select");
  const draft = {
    way: getControlPath(box),
    get value() {
      return edit.text;
    },
    focused: false,
  };
  return picker ? [{ way: getControlPath(picker), value: picker.value, focused: false }, draft] : [draft];
}

/** @param {HTMLElement} control */
function recordEdit(control) {
  const edit = getLatestTotalEdit(control);
  if (!edit) return recordDraft(control);
  if (unansweredDrafts.has(edit)) return;
  const drafts = createTotalDrafts(/** @type {TextBox} */ (control), edit);
  for (const draft of drafts) unansweredDrafts.set(draft === drafts.at(-1) ? edit : draft, draft);
}

/**
 * Leaving the page can still send the text, so the draft is idempotent unless earlier edits are pending.
 * @param {TextBox} box
 */
function createUnsentTotalDrafts(box) {
  const text = findChannel(box)?.isIdle ? makeIdempotent(box, box.value) : box.value;
  return createTotalDrafts(box, { text });
}

function saveDrafts() {
  const dirtyBox = getDirtyBox();
  const isTotalDirty = dirtyBox?.isConnected && dirtyBox.matches(TOTAL_BOX);
  if (dirtyBox?.isConnected && !isTotalDirty) recordDraft(dirtyBox);
  // Python reads these boxes only when a button is pressed, and stores nothing of them.
  /** @type {Control[]} */
  const boxes = queryAll(".rm-draft :is(input, textarea)");
  for (const box of boxes) if (box.value) recordDraft(box);
  const drafts = [...draftsToReplay, ...unansweredDrafts.values()];
  if (isTotalDirty) drafts.push(...createUnsentTotalDrafts(dirtyBox));
  writeTabValue("draft", drafts.filter(isRulesDraft));
  writeTabValue(`draft:${urlState.path}`, {
    query: removeRules(urlState.writtenQuery),
    edits: drafts.filter((draft) => !isRulesDraft(draft)),
  });
}

/**
 * @param {any} draft As read from the tab's storage.
 * @returns {draft is Draft}
 */
function isValidDraft(draft) {
  return ["string", "boolean"].includes(typeof draft?.value) && isControlPath(draft.way);
}

/** A new link to the same page takes precedence over the drafts. */
function loadDrafts() {
  const saved = readTabValue(`draft:${urlState.path}`);
  const isReturn = urlState.navigationType !== "navigate";
  const ruleDrafts = isReturn || !urlState.isShared ? readTabValue("draft") : null;
  const pageDrafts = isReturn || saved?.query === removeRules(location.search) ? saved?.edits : null;
  draftsToReplay = [ruleDrafts, pageDrafts].flat().filter(isValidDraft);
  unansweredDrafts.clear();
}

/**
 * A widget's view is created some time after its model has arrived.
 * @param {Element | null} scope
 * @param {PathStep} step
 * @param {Channel} channel
 */
async function waitForMember(scope, [selector, index], channel) {
  for (let pollCount = 0; pollCount < MAX_RENDER_POLLS; pollCount++) {
    await channel.waitUntilSettled();
    const element = listMembers(scope, selector)[index];
    if (element) return element;
    await waitForDelay(50 + 10 * pollCount);
  }
  return null;
}

/**
 * Build the panels and open the folds on the path.
 * @param {PathStep[]} path
 * @param {Channel} channel
 */
async function resolvePath(path, channel) {
  let element = null;
  for (const step of path) {
    element = await waitForMember(element, step, channel);
    if (!element) break;
    if (element.matches(".rm-unbuilt")) buildPanel(element);
    if (element.matches(".rm-fold:not(.rm-open)")) forwardClick(requireElement("button", element));
  }
  return /** @type {Control | null} */ (element);
}

/**
 * @param {Draft} draft
 * @param {Channel} channel
 * @returns {Promise<boolean>} False if its menu option is gone, which invalidates the drafts after it.
 */
async function replayDraft({ way, value, focused }, channel) {
  const control = await resolvePath(way, channel);
  if (!control) return true;
  if (focused) {
    control.focus({ preventScroll: true });
    if ("setSelectionRange" in control) control.setSelectionRange(`${value}`.length, `${value}`.length);
  }
  if (control.matches(TOTAL_BOX)) {
    sendTotalEdit(/** @type {TextBox} */ (control), { text: `${value}` });
    return true;
  }
  if (getValue(control) === value || control === getDirtyBox()) return true;
  if (typeof value === "boolean") control.click();
  else if (acceptsValue(control, value)) {
    control.value = value;
    replayEvent(control, "change");
  } else return false;
  return true;
}

/** @param {Channel} channel */
function replayDrafts(channel) {
  draftsToReplay.push(...unansweredDrafts.values()); // edits made before the channel opened
  unansweredDrafts.clear();
  if (!draftsToReplay.length) return;
  channel.enqueueTask(async () => {
    while (draftsToReplay.length && !channel.isClosed) {
      draftsToReplay = (await replayDraft(draftsToReplay[0], channel)) ? draftsToReplay.slice(1) : [];
    }
    saveDrafts();
  });
}

export function installDrafts() {
  if (!isStandalone()) return;
  pageEntered.subscribe(loadDrafts);
  pageLeaving.subscribe(saveDrafts);
  pageLeaving.subscribe(clearDirtyBox);
  controlEdited.subscribe(recordEdit);
  channelOpened.subscribe(replayDrafts);
  channelSettled.subscribe((channel) => {
    urlState.writeHistory(); // not throttled: once the drafts are dropped, a reload has only the URL
    if (channel.taskCount <= 1) unansweredDrafts.clear(); // otherwise edits may be queued behind a press
    if (document.hidden) saveDrafts(); // a hidden tab can be discarded without any further event
  });
  addEventListener("pagehide", saveDrafts);
  captureEvent("visibilitychange", () => document.hidden && saveDrafts()); // a phone may fire no pagehide
}
