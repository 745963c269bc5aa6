// Mirrors localStorage to one kernel, with optimistic concurrency. `page/storage.py` is the other end.
/** @import { Texts } from "./local-store.js" */
import { listKeys, readText, writeAtomically } from "./local-store.js";

/** Unreadable data moves to a key with this prefix. Its text is the reason, a newline, and the data. */
export const QUARANTINE_PREFIX = "aside:";

/**
 * @typedef {object} KeyState
 * @property {string | null} text As last read or written.
 * @property {number} version How many times the key has been published to Python.
 * @property {number} writeCount Writes accepted since it was last published.
 *
 * @typedef {object} StorageListener
 * @property {(status: "ok" | "full" | "blocked") => void} onStatus
 * @property {(key: string, text: string) => void} onQuarantine
 */

export class StorageSync {
  /** @type {Map<string, KeyState>} */
  #states = new Map();
  /** @type {Texts} Writes that exceeded the quota. They are retried with the next write. */
  #unsavedTexts = {};
  #sendSnapshot;
  #getSubscriptions;
  #listener;

  /**
   * @param {(snapshot: object) => void} sendSnapshot
   * @param {() => string[]} getSubscriptions Each stands for itself, and for the keys below "NAME:".
   * @param {StorageListener} listener
   */
  constructor(sendSnapshot, getSubscriptions, listener) {
    this.#sendSnapshot = sendSnapshot;
    this.#getSubscriptions = getSubscriptions;
    this.#listener = listener;
  }

  /** Send Python the keys that have changed. With `always`, send a snapshot even if it is empty. */
  publishChanges({ always = false } = {}) {
    const storedKeys = listKeys();
    const subscriptions = this.#getSubscriptions();
    if (!storedKeys && subscriptions.length) this.#listener.onStatus("blocked");
    const subscribedKeys = (storedKeys ?? []).filter((key) =>
      subscriptions.some((name) => key === name || key.startsWith(`${name}:`)),
    );
    const keys = [...new Set([...subscribedKeys, ...this.#states.keys()])];
    const changedKeys = keys.filter((key) => this.#hasChanged(key));
    if (changedKeys.length || always) this.#publishKeys(changedKeys);
  }

  /**
   * A write is rejected if it is based on an old version, or if another tab has changed one of its keys.
   * @param {{ texts: Texts, editions: Record<string, number>, aside: string }} write
   */
  handleWrite({ texts, editions: versions, aside: quarantineReason }) {
    const keys = Object.keys(texts);
    const currentKeys = keys.filter((key) => this.#getState(key).version === versions[key]);
    if (currentKeys.length < keys.length || keys.some((key) => this.#hasChanged(key))) {
      // The other keys' newer versions are already on their way to Python.
      if (currentKeys.length) this.#publishKeys(currentKeys);
      return;
    }
    if (quarantineReason) this.#quarantineKey(keys[0], quarantineReason);
    Object.assign(this.#unsavedTexts, texts);
    const isSaved = writeAtomically(this.#unsavedTexts);
    for (const key of Object.keys(this.#unsavedTexts)) {
      if (this.#states.has(key)) this.#getState(key).text = readText(key);
    }
    for (const key of keys) this.#getState(key).writeCount += 1;
    if (isSaved) this.#unsavedTexts = {};
    this.#listener.onStatus(isSaved ? "ok" : listKeys() ? "full" : "blocked");
  }

  /** @param {string} key */
  #getState(key) {
    const state = this.#states.get(key) ?? { text: null, version: 0, writeCount: 0 };
    this.#states.set(key, state);
    return state;
  }

  /** @param {string} key */
  #hasChanged(key) {
    return readText(key) !== this.#getState(key).text;
  }

  /** @param {string[]} keys */
  #publishKeys(keys) {
    const items = keys.map((key) => {
      const { version, writeCount } = this.#getState(key);
      const text = readText(key);
      delete this.#unsavedTexts[key];
      this.#states.set(key, { text, version: version + 1, writeCount: 0 });
      return [key, [text, version + 1, writeCount]];
    });
    this.#sendSnapshot({ kinds: this.#getSubscriptions(), items: Object.fromEntries(items) });
  }

  /**
   * @param {string} key
   * @param {string} reason
   */
  #quarantineKey(key, reason) {
    const quarantineKey = `${QUARANTINE_PREFIX}${Date.now()}:${key}`;
    const text = `${reason.replaceAll("\n", " ")}\n${readText(key)}`;
    this.#unsavedTexts[quarantineKey] = text;
    this.#listener.onQuarantine(quarantineKey, text);
  }
}
