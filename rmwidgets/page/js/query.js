// Query strings. Each is "" or starts with "?". Parameters that start with "rules." are house rules.
/** @typedef {[name: string, value: string]} Parameter */

// Tracking parameters that other sites append, and Jupyter's login token.
const IGNORED_PARAMETER = /^(utm_|fbclid|gclid|token)/;

// See `BASE` in `kit/links.py`.
const BASE_PARAMETER = "rules.base";

const getHostRulebook = () => globalThis.document?.body.dataset.rulebook ?? "standard";

/** @param {string} query */
export const parseQuery = (query) =>
  [...new URLSearchParams(query)].filter(([name]) => !IGNORED_PARAMETER.test(name));

/**
 * It escapes no more characters than `query` in `kit/links.py`, which has checked the length.
 * @param {Parameter[]} parameters
 */
const formatQuery = (parameters) =>
  parameters.length
    ? `?${new URLSearchParams(parameters)}`.replace(/%(2C|3A|7E)/g, (text) => decodeURIComponent(text))
    : "";

/** @param {Parameter} parameter */
const isRule = ([name]) => name.startsWith("rules.");

/** @param {Parameter} parameter */
const isHostBase = ([name, value]) => name === BASE_PARAMETER && value === getHostRulebook();

/**
 * A base that equals the host's rulebook is no house rule.
 * @param {string} query
 */
export const extractRules = (query) =>
  formatQuery(parseQuery(query).filter((parameter) => isRule(parameter) && !isHostBase(parameter)));

/**
 * Name the rulebook that `query` is relative to, so that it means the same on a host with another.
 * @param {string} query
 */
export function addRulesBase(query) {
  if (new URLSearchParams(query).has(BASE_PARAMETER)) return query;
  return formatQuery([...parseQuery(query), [BASE_PARAMETER, getHostRulebook()]]);
}

/**
 * The query for the address bar, where users copy links from. A bare URL means the host's rulebook.
 * @param {string} query
 */
export const addCustomRulesBase = (query) =>
  query && getHostRulebook() !== "standard" ? addRulesBase(query) : query;

/** @param {string} query */
export const removeRulesBase = (query) =>
  formatQuery(parseQuery(query).filter(([name]) => name !== BASE_PARAMETER));

/** @param {string} query */
export const removeRules = (query) =>
  formatQuery(parseQuery(query).filter((parameter) => !isRule(parameter)));

/**
 * @param {string} query
 * @param {string} rulesQuery
 */
export const replaceRules = (query, rulesQuery) =>
  formatQuery([...parseQuery(removeRules(query)), ...parseQuery(rulesQuery)]);

/**
 * Add the rules of `pageQuery` that `linkQuery` does not set itself. A link with its own base inherits none.
 * @param {string} linkQuery
 * @param {string} pageQuery
 */
export function inheritRules(linkQuery, pageQuery) {
  const linkParameters = new URLSearchParams(linkQuery);
  if (linkParameters.has(BASE_PARAMETER)) return linkQuery;
  const inherited = parseQuery(extractRules(pageQuery)).filter(([name]) => !linkParameters.has(name));
  return inherited.length ? formatQuery([...parseQuery(linkQuery), ...inherited]) : linkQuery;
}

/**
 * Whether a page opens with the tab's house rules, in place of those in its URL.
 * @param {string} query The URL's.
 * @param {NavigationTimingType} navigationType
 * @param {boolean} isEntryOutdated The user has changed the rules since this history entry was written.
 */
export function usesTabRules(query, navigationType, isEntryOutdated) {
  if (navigationType === "back_forward") return isEntryOutdated || !extractRules(query);
  return !parseQuery(query).length;
}
