// Stand-ins for the browser's globals.

/** A Storage whose keys are its own enumerable properties, as in a browser. */
export function createStorage({ quota = Infinity, ...texts } = {}) {
  const methods = {
    getItem: (key) => (Object.hasOwn(storage, key) ? storage[key] : null),
    removeItem: (key) => delete storage[key],
    setItem(key, text) {
      const size = Object.values({ ...storage, [key]: String(text) }).join("").length;
      if (size > quota) throw new DOMException("", "QuotaExceededError");
      storage[key] = String(text);
    },
  };
  const storage = Object.assign(Object.create(methods), texts);
  return storage;
}

export function setGlobals(values) {
  for (const [name, value] of Object.entries(values)) {
    Object.defineProperty(globalThis, name, { value, configurable: true, writable: true });
  }
}

export function blockStorage() {
  for (const name of ["localStorage", "sessionStorage"]) {
    Object.defineProperty(globalThis, name, {
      configurable: true,
      get() {
        throw new DOMException("", "SecurityError");
      },
    });
  }
}

/** Let every pending promise callback run. The tests mock only setTimeout. */
export const flushPromises = () => new Promise((resolve) => setImmediate(resolve));
