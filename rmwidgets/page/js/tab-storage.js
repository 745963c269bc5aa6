// JSON values that last until the tab is closed. Where storage is blocked, nothing is stored.
export const KEY_PREFIX = "rmwidgets:";

/**
 * @param {string} key
 * @returns {any} The value, or null.
 */
export function readTabValue(key) {
  try {
    return JSON.parse(sessionStorage.getItem(KEY_PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export function writeTabValue(key, value) {
  try {
    sessionStorage.setItem(KEY_PREFIX + key, JSON.stringify(value));
  } catch {}
}
