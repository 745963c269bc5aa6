// Sharing: the box with the page's URL, a calculator's link and embed snippet, and the page inside a frame.
import { createElement, isFramed, queryAll, requireElement } from "./dom.js";
import { updateLink } from "./links.js";
import { addRulesBase } from "./query.js";
import { channelSettled, domChanged } from "./signals.js";
import { urlState } from "./url-state.js";

const COPY_FEEDBACK_MS = 2000;
const DIALOG_HTML = `<p>Both hold these values, and your house rules.</p>
<div class="rm-share"><input readonly aria-label="The link"><button class="rm-act">Copy the link</button></div>
<div class="rm-share"><input readonly aria-label="The snippet, for a blog post"><button class="rm-act">Copy the snippet</button></div>
<form method="dialog"><button class="rm-act">Close</button></form>`;

/**
 * Return the URL that gives the same figures on another device, whatever the host's rulebook is by then.
 * @param {string} href
 */
export function createSharedUrl(href) {
  const url = new URL(href);
  url.search = addRulesBase(url.search);
  url.hostname = document.body.dataset.shareHost ?? url.hostname;
  // A built page is a directory.
  const isBuilt = document.querySelector("meta[name=rmwidgets-pages]");
  if (isBuilt) url.pathname = url.pathname.replace(/\/(index\.html)?$|$/, "/");
  return url.href;
}

const getPageUrl = () => createSharedUrl(location.origin + location.pathname + urlState.query);

function updateUrlBoxes() {
  /** @type {HTMLInputElement[]} */
  const boxes = queryAll(".rm-panel .rm-share input");
  for (const box of boxes) if (box.value !== getPageUrl()) box.value = getPageUrl();
}

/** @param {HTMLElement} button It follows the box to copy. */
async function copyText(button) {
  /** @type {HTMLInputElement} */
  const box = requireElement("input", button.parentElement ?? undefined);
  box.select();
  // The Clipboard API needs a secure context, which phones on a local network lack.
  const isCopied = await navigator.clipboard?.writeText(box.value).then(
    () => true,
    () => false,
  );
  const label = button.dataset.label ?? button.textContent;
  button.dataset.label = label;
  button.textContent = isCopied || document.execCommand("copy") ? "Copied" : "Now copy the selection";
  setTimeout(() => button.replaceChildren(label), COPY_FEEDBACK_MS);
}

/** @param {HTMLElement} button */
function openShareDialog(button) {
  const panelIndex = queryAll(".rm-panel").findLastIndex((panel) => panel.contains(button));
  const calculatorLink = button.closest(".rm-title")?.querySelector("a");
  const url =
    calculatorLink && updateLink(calculatorLink) ? createSharedUrl(calculatorLink.href) : getPageUrl();
  // A user's own calculator has no page, so its frame shows this page with the other panels hidden.
  const fragment = button.dataset.share === "here" ? `#only-${panelIndex}` : "";
  const frame = createElement("iframe", {
    src: url + fragment,
    title: button.dataset.title,
    width: "100%",
    height: "760",
  });
  frame.setAttribute("style", "border: 0");
  const dialog = createElement("dialog", { className: "rm rm-sharing", innerHTML: DIALOG_HTML });
  dialog.setAttribute("aria-label", "Share");
  const [urlBox, snippetBox] = dialog.querySelectorAll("input");
  urlBox.value = url;
  snippetBox.value = frame.outerHTML;
  for (const copyButton of queryAll(".rm-share button", dialog))
    copyButton.onclick = () => copyText(copyButton);
  dialog.onclose = () => dialog.remove();
  document.body.append(dialog);
  dialog.showModal();
}

/** @param {HTMLElement} button An empty `data-share` copies the page's URL. Any other opens the dialog. */
export function handleShare(button) {
  if (button.dataset.share) return openShareDialog(button);
  updateUrlBoxes();
  copyText(button);
}

function adaptToFrame() {
  for (const link of queryAll("main a[href]:not([target])")) link.setAttribute("target", "_blank");
  const panelIndex = Number(location.hash.match(/^#only-(\d+)/)?.[1]);
  queryAll(".rm-panel")[panelIndex]?.classList.toggle("rm-only", true);
}

export function installSharing() {
  domChanged.subscribe(updateUrlBoxes);
  channelSettled.subscribe(updateUrlBoxes);
  if (!isFramed()) return;
  document.documentElement.classList.add("rm-framed");
  domChanged.subscribe(adaptToFrame);
}
