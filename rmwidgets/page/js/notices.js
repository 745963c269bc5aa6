// Persistent messages at the top of the page. An urgent one floats in the viewport until it is acknowledged.
import { createElement, isStandalone } from "./dom.js";
import { pageEntered, pageLeaving } from "./signals.js";

const container = createElement("div", { className: "rm rm-notices" });
/** @type {Map<string, HTMLElement>} */
const notices = new Map();

function attachContainer() {
  const main = document.querySelector("body[data-root] main, #rendered_cells");
  if (main) main.prepend(container);
  else if (document.readyState === "loading") addEventListener("DOMContentLoaded", attachContainer);
  else document.body.append(container);
}

/**
 * @param {string} label
 * @param {() => unknown} onclick
 */
const createButton = (label, onclick) => createElement("button", { textContent: label, onclick });

/**
 * Show a notice, or replace the one with the same `name`. An empty `text` removes it.
 * @param {string} name
 * @param {string} text
 * @param {{ buttons?: Record<string, () => unknown>, isUrgent?: boolean }} options
 */
export function setNotice(name, text, { buttons = {}, isUrgent = false } = {}) {
  const previous = notices.get(name);
  if (previous?.firstChild?.textContent === text) return;
  if (!text) {
    previous?.remove();
    notices.delete(name);
    return;
  }
  const notice = createElement("div", { className: "rm-notice" });
  notice.setAttribute("role", "status");
  const buttonRow = createElement("div");
  buttonRow.append(...Object.entries(buttons).map(([label, onClick]) => createButton(label, onClick)));
  notice.append(createElement("span", { textContent: text }), buttonRow);
  if (isUrgent || !isStandalone()) {
    const okButton = createButton("OK", () => {
      notice.classList.remove("rm-urgent");
      (isStandalone() ? okButton : notice).remove();
    });
    notice.classList.add("rm-urgent");
    buttonRow.append(okButton);
  }
  if (previous?.isConnected) previous.replaceWith(notice);
  else container.append(notice);
  notices.set(name, notice);
  if (!container.isConnected) attachContainer();
}

export function installNotices() {
  pageEntered.subscribe(() => container.children.length && attachContainer());
  pageLeaving.subscribe(() => setNotice("left-out", ""));
}
