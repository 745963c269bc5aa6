// Runs a page's cells in the worker, and replaces their prerendered HTML with live outputs.
import { connectChannel } from "../../page/js/connection.js";
import {
  captureEvent,
  createElement,
  findTarget,
  getSiteRoot,
  queryAll,
  waitForDelay,
} from "../../page/js/dom.js";
import { recordDraft } from "../../page/js/drafts.js";
import { pageLeaving } from "../../page/js/signals.js";
import { commitTypedText } from "../../page/js/typing.js";
import { urlState } from "../../page/js/url-state.js";
import { WIDGET_MIME_TYPE } from "../../page/js/voila.js";
import { rootClasses } from "./site.js";

/** @typedef {{ data?: object, text?: string }[] | null} CellOutputs Null if the cell failed. */

const FAILURE_MESSAGE = "This part of the page could not be made. Reloading may help.";
const TYPING_PAUSE_MS = 700;
const INTERACTION_POLL_MS = 50;
const DEFAULT_PANEL_HEIGHT_PX = 480;

// A view must be in the document to render. In a closed shadow root, no query finds it before the swap.
const stagingHost = createElement("div", { hidden: true });
const stagingRoot = stagingHost.attachShadow({ mode: "closed" });
/** @type {Renderer[]} */
const renderers = [];
let pageNumber = 0;
let typingDeadline = 0;
let isPointerDown = false;

/**
 * A prerendered slider sets its text box, whose text becomes a draft.
 * @param {Event} event
 */
function handlePrerenderedInput(event) {
  const panel = findTarget(event, ".rm-still .rm-panel");
  if (!panel) return;
  panel.classList.add("rm-edited");
  typingDeadline = performance.now() + TYPING_PAUSE_MS;
  /** @type {HTMLInputElement | null} */
  const slider = findTarget(event, "input[type=range]");
  const box = slider?.closest(".rm-control")?.querySelector("input[type=text]");
  if (!slider || !(box instanceof HTMLInputElement)) return;
  box.value = slider.value;
  box.dispatchEvent(new Event("change", { bubbles: true }));
}

function removeHiddenFigures() {
  for (const figure of queryAll(".rm-still [data-figure]")) {
    if (getComputedStyle(figure).visibility === "hidden") figure.remove();
  }
  for (const panel of queryAll(".rm-still .rm-personal")) panel.inert = true;
}

/** @param {Element} cell */
function isNearViewport(cell) {
  const { top, bottom } = cell.getBoundingClientRect();
  return top < 2 * innerHeight && bottom > -innerHeight;
}

/**
 * @param {WidgetManager} manager
 * @param {HTMLElement[]} cells
 * @param {string} channelId
 */
async function executeCells(manager, cells, channelId) {
  const content = {
    cells: cells.map((cell) => cell.dataset.code),
    root: getSiteRoot(),
    query: urlState.query,
    rules: BUILD.rules,
    line: channelId,
    near: cells.flatMap((cell, index) => (isNearViewport(cell) ? [index] : [])),
  };
  const header = { msg_id: channelId, msg_type: "page_request", session: "", username: "", version: "5.3" };
  const request = { header, parent_header: {}, metadata: {}, channel: "shell", content };
  const reply = await manager.kernel.sendShellMessage(request, true).done;
  return /** @type {{ cells: CellOutputs[] }} */ (reply.content).cells;
}

/**
 * @param {WidgetManager} manager
 * @param {CellOutputs} outputs
 */
async function renderOutputs({ rendermime }, outputs) {
  if (!outputs) return [createElement("p", { className: "failed", textContent: FAILURE_MESSAGE })];
  return Promise.all(
    outputs.map(async ({ text, data = { "text/plain": text } }) => {
      const mimeType = rendermime.preferredMimeType(data, "any");
      const renderer = rendermime.createRenderer(mimeType);
      const container = createElement("div", {
        className: mimeType === WIDGET_MIME_TYPE ? "output live" : "output",
      });
      renderer.constructor.attach(renderer, stagingRoot.appendChild(container));
      renderers.push(renderer);
      await renderer.renderModel(rendermime.createModel({ data, trusted: true }));
      return container;
    }),
  );
}

/** The swap must not happen during a drag, or in the middle of a word. */
async function waitForInteractionEnd() {
  const isInteracting = () => isPointerDown || performance.now() < typingDeadline;
  await waitForDelay(0);
  while (isInteracting()) await waitForDelay(INTERACTION_POLL_MS);
}

/**
 * A panel that is not built yet keeps its prerendered height.
 * @param {HTMLElement[]} cells
 * @param {HTMLElement[][]} liveOutputs
 */
function swapOutputs(cells, liveOutputs) {
  commitTypedText();
  const focused = document.activeElement;
  if (focused?.matches(".rm-panel :is(input[type=text], textarea, select)")) recordDraft(focused, true);
  const heights = cells.map((cell) => queryAll(".rm-still .rm-panel", cell)[0]?.offsetHeight);
  cells.forEach((cell, index) => {
    cell.style.setProperty("--rm-room", `${heights[index] ?? DEFAULT_PANEL_HEIGHT_PX}px`);
    cell.replaceChildren(...liveOutputs[index]);
  });
}

/**
 * It stops if another page replaces this one meanwhile.
 * @param {Promise<WidgetManager>} managerReady
 */
export async function hydratePage(managerReady) {
  const channelId = `page${++pageNumber}`;
  const isReplaced = () => channelId !== `page${pageNumber}`;
  removeHiddenFigures();
  const manager = await managerReady;
  if (isReplaced()) return;
  const cells = queryAll(".cell");
  const cellOutputs = await executeCells(manager, cells, channelId);
  if (isReplaced()) return;
  const liveOutputs = await Promise.all(cellOutputs.map((outputs) => renderOutputs(manager, outputs)));
  await waitForInteractionEnd();
  if (isReplaced()) return;
  swapOutputs(cells, liveOutputs);
  rootClasses.add("rm-awake");
  for (const prose of queryAll(".jp-MarkdownOutput")) manager.rendermime.latexTypesetter?.typeset(prose);
  connectChannel(manager, channelId);
}

export function installHydration() {
  document.body.append(stagingHost);
  captureEvent("input", handlePrerenderedInput);
  for (const type of /** @type {const} */ (["pointerdown", "pointerup", "pointercancel"])) {
    captureEvent(type, (event) => {
      isPointerDown = type === "pointerdown" && Boolean(findTarget(event, ".rm-still"));
    });
  }
  pageLeaving.subscribe(() => {
    for (const renderer of renderers.splice(0)) renderer.dispose();
    stagingRoot.replaceChildren();
  });
}
