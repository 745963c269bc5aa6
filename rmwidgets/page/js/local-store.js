// The kit's keys in localStorage. Where storage is blocked, even reading the global throws.
import { KEY_PREFIX } from "./tab-storage.js";

/** @typedef {Record<string, string | null>} Texts A null text is an absent key. */

/** The keys without their prefix, or null if storage is blocked. */
export function listKeys() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(KEY_PREFIX));
    return keys.map((key) => key.slice(KEY_PREFIX.length));
  } catch {
    return null;
  }
}

/** @param {string} key */
export function readText(key) {
  try {
    return localStorage.getItem(KEY_PREFIX + key);
  } catch {
    return null;
  }
}

/**
 * Texts that shrink are written first, which frees quota for the rest.
 * @param {Texts} texts
 */
function writeTexts(texts) {
  /** @param {string} key */
  const getGrowth = (key) => (texts[key]?.length ?? 0) - (readText(key)?.length ?? 0);
  for (const key of Object.keys(texts).sort((a, b) => getGrowth(a) - getGrowth(b))) {
    const text = texts[key];
    if (text === null) localStorage.removeItem(KEY_PREFIX + key);
    else localStorage.setItem(KEY_PREFIX + key, text);
  }
}

/**
 * Write all of `texts`, or none.
 * @param {Texts} texts
 * @returns {boolean} Whether they were written.
 */
export function writeAtomically(texts) {
  const previousTexts = Object.fromEntries(Object.keys(texts).map((key) => [key, readText(key)]));
  try {
    writeTexts(texts);
    return true;
  } catch {
    if (listKeys()) writeTexts(previousTexts);
    return false;
  }
}
