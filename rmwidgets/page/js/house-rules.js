// The house rules that stay with a tab, and the notice that names them.
import { channels, waitForChannels } from "./channel-registry.js";
import { getSiteRoot, isFramed, isStandalone } from "./dom.js";
import { navigateTo } from "./links.js";
import { setNotice } from "./notices.js";
import { extractRules, removeRules, replaceRules, usesTabRules } from "./query.js";
import { pageEntered } from "./signals.js";
import { readTabValue, writeTabValue } from "./tab-storage.js";
import { urlState } from "./url-state.js";

/** As stored: the rules as a query, their description, and `UrlState.rulesRevision`. */
let tabRules = { query: "", words: "", chosen: 0 };

function loadTabRules() {
  tabRules = readTabValue("rules") ?? tabRules;
  urlState.rulesRevision = tabRules.chosen;
}

/**
 * A link without rules shows none, but leaves the tab's as they are.
 * @param {string} query
 * @param {string} description
 * @param {boolean} isUserChange
 */
export function updateTabRules(query, description, isUserChange) {
  if (isUserChange) urlState.rulesRevision += 1;
  if (query || isUserChange) {
    tabRules = { query: extractRules(query), words: description, chosen: urlState.rulesRevision };
    writeTabValue("rules", tabRules);
  }
  if (isUserChange) urlState.writeHistory();
  const canChange = document.querySelector("#jupyter-config-data") && !isFramed();
  const buttons = { ...(canChange && { Change: openRulesEditor }), Reset: resetRules };
  const text = `House rules are on${description ? `: ${description}` : ""}.`;
  setNotice("rules", query ? text : "", { buttons });
}

async function openRulesEditor() {
  const editor = document.querySelector(".rm-house-rules");
  if (!editor) return navigateTo(`${getSiteRoot() ?? ""}calc/attack${extractRules(urlState.query)}`);
  /** @type {HTMLElement | null} */
  const foldButton = editor.querySelector(".rm-fold:not(.rm-open) > .rm-fold-button");
  foldButton?.click();
  await waitForChannels();
  editor.scrollIntoView();
}

function resetRules() {
  updateTabRules("", "", true);
  urlState.setQuery(removeRules(urlState.query));
  for (const channel of channels.values()) channel.sendMessage("reset_rules");
}

function applyTabRules() {
  loadTabRules();
  const { query, navigationType } = urlState;
  const urlRules = extractRules(query);
  const isEntryOutdated = (history.state?.chosen ?? 0) < tabRules.chosen;
  const rules =
    usesTabRules(query, navigationType, isEntryOutdated) && !isFramed() ? tabRules.query : urlRules;
  if (rules !== urlRules) urlState.query = replaceRules(query, rules);
  // The figures are for the URL's rules until Python has received `hello`.
  if (rules !== extractRules(location.search)) document.documentElement.classList.add("rm-waking");
  updateTabRules(rules, rules === tabRules.query ? tabRules.words : "", false);
  urlState.writeHistory();
}

export function installHouseRules() {
  if (!isStandalone()) return;
  pageEntered.subscribe(applyTabRules);
  addEventListener("pageshow", ({ persisted }) => {
    if (!persisted) return;
    urlState.navigationType = "back_forward";
    applyTabRules();
  });
}
