// The page's query, and its copy in the address bar. `page/address.py` is the other end.
import { isStandalone } from "./dom.js";
import { addCustomRulesBase, removeRulesBase } from "./query.js";

// Safari throws after 100 history changes in 30 seconds.
const WRITE_INTERVAL_MS = 320;

export class UrlState {
  path = "";
  /** The current query. `writtenQuery`, which the address bar shows, can lag behind it. */
  query = "";
  writtenQuery = "";
  /** @type {NavigationTimingType} */
  navigationType = "navigate";
  /** The URL came from outside the site with values, so stored data must not change what it shows. */
  isShared = false;
  /** How many times the user has changed the house rules in this tab. Each history entry records it. */
  rulesRevision = 0;
  #isThrottled = false;

  /**
   * @param {NavigationTimingType} navigationType
   * @param {boolean} isShared
   */
  enterPage(navigationType, isShared) {
    this.navigationType = navigationType;
    this.isShared = isShared;
    this.path = location.pathname;
    this.writtenQuery = location.search;
    // The tab's own history entry follows the host's rulebook, which may have changed since it was written.
    this.query = history.state?.hasHostBase ? removeRulesBase(location.search) : location.search;
  }

  /** False after Back or Forward, when the address bar belongs to another page. */
  get isCurrentEntry() {
    return location.pathname === this.path && location.search === this.writtenQuery;
  }

  /** @param {string} query */
  setQuery(query) {
    this.query = query;
    if (this.#isThrottled) return;
    this.writeHistory();
    this.#isThrottled = true;
    setTimeout(() => {
      this.#isThrottled = false;
      if (query !== this.query) this.setQuery(this.query);
    }, WRITE_INTERVAL_MS);
  }

  writeHistory() {
    if (!isStandalone() || !this.isCurrentEntry) return;
    const query = addCustomRulesBase(this.query);
    if (query === location.search && history.state?.chosen === this.rulesRevision) return;
    const state = { chosen: this.rulesRevision, shared: this.isShared, hasHostBase: query !== this.query };
    history.replaceState(state, "", location.pathname + query + location.hash);
    this.writtenQuery = location.search;
  }
}

export const urlState = new UrlState();
