// Links within the site carry the page's house rules.
import { captureEvent, findTarget, isStandalone } from "./dom.js";
import { inheritRules } from "./query.js";
import { urlState } from "./url-state.js";

/**
 * Add the house rules to the link's `href`, where a new tab or a copy also gets them.
 * @param {HTMLAnchorElement} link
 * @returns {boolean} False, with the link unchanged, unless it leads to a page of this site.
 */
export function updateLink(link) {
  if (!isStandalone() || link.download || link.origin !== location.origin) return false;
  if (link.getAttribute("href")?.startsWith("#")) return false;
  link.dataset.originalHref ??= link.href;
  const url = new URL(link.dataset.originalHref);
  url.search = inheritRules(url.search, urlState.query);
  link.href = url.href;
  return true;
}

/** @param {string} url */
export function navigateTo(url) {
  if (window.rmwidgetsHost) window.rmwidgetsHost.navigate(url);
  else location.assign(url);
}

export function installLinks() {
  for (const type of /** @type {const} */ (["pointerdown", "focusin"])) {
    captureEvent(type, (event) => {
      const link = findTarget(event, "a[href]");
      if (link instanceof HTMLAnchorElement) updateLink(link);
    });
  }
}
