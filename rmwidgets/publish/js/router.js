// Navigates between a built site's pages within one document, so that Python starts only once.
import { getSiteRoot, queryAll, requireElement } from "../../page/js/dom.js";
import { trackTask } from "../../page/js/idle.js";
import { enterPage } from "../../page/js/page.js";
import { pageLeaving } from "../../page/js/signals.js";
import { urlState } from "../../page/js/url-state.js";
import { getRoute } from "./asset-cache.js";
import { updatePrerenderClasses } from "./prerender-state.js";
import { loadPages, rootClasses, rootUrl } from "./site.js";

/** @type {Map<string, number>} */
const scrollPositions = new Map();

/** @param {string} html */
function replaceContent(html) {
  const page = new DOMParser().parseFromString(html, "text/html");
  document.title = page.title;
  for (const selector of ["body > header", "body > main", "body > footer"]) {
    requireElement(selector).replaceWith(requireElement(selector, page));
  }
}

/**
 * @param {URL} url
 * @param {"navigate" | "back_forward"} navigationType
 */
async function showPage(url, navigationType) {
  const isNewEntry = navigationType === "navigate";
  const route = getRoute(url, rootUrl);
  const html = url.href.startsWith(rootUrl) && (await loadPages())?.[route];
  if (!html || rootClasses.contains("rm-outdated"))
    return isNewEntry ? location.assign(url) : location.reload();
  url.pathname = getSiteRoot() + (route && `${route}/`);
  scrollPositions.set(urlState.path, scrollY);
  pageLeaving.emit();
  if (isNewEntry) history.pushState(null, "", url);
  replaceContent(html);
  updatePrerenderClasses();
  enterPage(navigationType, !isNewEntry && Boolean(history.state?.shared));
  const anchor = url.hash && document.getElementById(decodeURIComponent(url.hash.slice(1)));
  if (anchor) anchor.scrollIntoView();
  else scrollTo(0, isNewEntry ? 0 : (scrollPositions.get(urlState.path) ?? 0));
  requireElement("main").focus({ preventScroll: true });
}

export function installRouter() {
  // The browser would resolve these relative URLs again under each new path.
  /** @type {HTMLLinkElement[]} */
  const headLinks = queryAll("link[rel*=icon], link[rel=manifest]");
  for (const link of headLinks) link.setAttribute("href", link.href);
  addEventListener("popstate", () => {
    if (!urlState.isCurrentEntry) trackTask(showPage(new URL(location.href), "back_forward"));
  });
  window.rmwidgetsHost = {
    isConnectionLost: () => false,
    navigate: (url) => trackTask(showPage(new URL(url, location.href), "navigate")),
  };
}
