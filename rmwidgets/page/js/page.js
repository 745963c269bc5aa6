// Installs the behavior that every host shares.
import { installAccessibility } from "./accessibility.js";
import { installConnection } from "./connection.js";
import { getSiteRoot, isFramed } from "./dom.js";
import { installDomObserver } from "./dom-observer.js";
import { installDrafts } from "./drafts.js";
import { installUploads } from "./files.js";
import { installFocus } from "./focus.js";
import { installHouseRules } from "./house-rules.js";
import { installLazyPanels } from "./lazy-panels.js";
import { installLinks } from "./links.js";
import { installNotices } from "./notices.js";
import { installPresses } from "./presses.js";
import { installPrinting } from "./print.js";
import { parseQuery } from "./query.js";
import { installSharing } from "./share.js";
import { pageEntered } from "./signals.js";
import { installSliders } from "./sliders.js";
import { showQuarantinedData } from "./storage-notices.js";
import { installTooltip } from "./tooltip.js";
import { installTyping } from "./typing.js";
import { urlState } from "./url-state.js";

/**
 * @param {NavigationTimingType} navigationType
 * @param {boolean} isShared
 */
export function enterPage(navigationType, isShared) {
  urlState.enterPage(navigationType, isShared);
  pageEntered.emit();
}

/** Call it once in a window. Listeners run in the order of these calls. */
export function installPage() {
  installDomObserver();
  installAccessibility();
  installTooltip();
  installHouseRules();
  installNotices();
  installLinks();
  installUploads();
  installConnection();
  installLazyPanels();
  installTyping();
  installSliders();
  installFocus();
  installPresses();
  installDrafts();
  installPrinting();
  installSharing();

  const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  const isFromOutside = !document.referrer.startsWith(location.origin + (getSiteRoot() ?? "/"));
  const hasValues = parseQuery(location.search).length > 0;
  enterPage(navigation?.type ?? "navigate", isFramed() || (hasValues && isFromOutside));
  showQuarantinedData();
}
