// The built site's location, and its archive of pages.
import { getSiteRoot, requireElement } from "../../page/js/dom.js";
import { fetchPack } from "./asset-cache.js";

export const rootUrl = location.origin + getSiteRoot();
export const rootClasses = document.documentElement.classList;

/** @type {Promise<Record<string, string> | undefined> | undefined} */
let pagesRequest;

/** The pages archive's path, which also identifies this tab's build. */
export const getPagesPath = () =>
  /** @type {HTMLMetaElement} */ (requireElement("meta[name=rmwidgets-pages]")).content;

/** Each route's HTML. After a failure it gives undefined, and the next call tries again. */
export function loadPages() {
  pagesRequest ??= fetchPack(rootUrl, getPagesPath())
    .then((response) => response.json())
    .catch(() => {
      pagesRequest = undefined;
    });
  return pagesRequest;
}
