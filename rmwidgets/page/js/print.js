// Before printing, typed text is sent, every panel is built, and the rules sheet is fitted to one page.
import { waitForChannels } from "./channel-registry.js";
import { captureEvent, isStandalone, queryAll } from "./dom.js";
import { revealValidationError } from "./focus.js";
import { buildPanel } from "./lazy-panels.js";
import { commitTypedText } from "./typing.js";

// Inside the margins: A4's width, and a little under Letter's height.
const PAGE_WIDTH_MM = 184;
const PAGE_HEIGHT_MM = 248;
const MAX_FONT_PT = 9.5;
const MIN_FONT_PT = 6;
const RENDER_DELAY_MS = 100;

/**
 * Fonts differ in width, so the sheet is measured in the reader's font.
 * @param {HTMLElement} sheet
 */
function fitSheet(sheet) {
  const probe = /** @type {HTMLElement} */ (sheet.cloneNode(true));
  probe.classList.add("rm-on-paper");
  Object.assign(probe.style, { position: "absolute", visibility: "hidden", width: `${PAGE_WIDTH_MM}mm` });
  sheet.after(probe);
  let fontSize = MAX_FONT_PT;
  for (; fontSize > MIN_FONT_PT; fontSize -= 0.25) {
    probe.style.setProperty("--rm-print-size", `${fontSize}pt`);
    if (probe.offsetHeight / probe.offsetWidth <= PAGE_HEIGHT_MM / PAGE_WIDTH_MM) break;
  }
  probe.remove();
  sheet.style.setProperty("--rm-print-size", `${fontSize}pt`);
}

/** @param {KeyboardEvent} event */
async function handlePrintShortcut(event) {
  if (event.key !== "p" || !(event.ctrlKey || event.metaKey)) return;
  if (!isStandalone() || window.rmwidgetsHost?.isConnectionLost()) return;
  event.preventDefault();
  commitTypedText();
  queryAll(".rm-unbuilt").forEach(buildPanel);
  await waitForChannels();
  if (!revealValidationError()) setTimeout(print, RENDER_DELAY_MS);
}

export function installPrinting() {
  addEventListener("beforeprint", () => {
    for (const printable of queryAll(".rm-printable")) {
      if (printable.matches(".rm-sheet")) fitSheet(printable);
      printable.classList.add("rm-on-paper");
    }
  });
  addEventListener("afterprint", () => {
    for (const printable of queryAll(".rm-on-paper")) printable.classList.remove("rm-on-paper");
  });
  captureEvent("keydown", handlePrintShortcut);
}
