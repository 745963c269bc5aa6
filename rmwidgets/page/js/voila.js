// What the pages use of Voila's front end. `tests/contracts` checks these names against its bundles.

export const WIDGET_MIME_TYPE = "application/vnd.jupyter.widget-view+json";

/** @returns {Record<string, string>} */
export const readPageConfig = () =>
  JSON.parse(document.getElementById("jupyter-config-data")?.textContent ?? "{}");

/**
 * Voila assigns `window.jupyterapp` once it has started.
 * @returns {Promise<VoilaApp>}
 */
export function waitForApp() {
  return new Promise((resolve) => {
    if (window.jupyterapp) return resolve(window.jupyterapp);
    Object.defineProperty(window, "jupyterapp", {
      configurable: true,
      set(app) {
        Object.defineProperty(window, "jupyterapp", { value: app, writable: true });
        resolve(app);
      },
    });
  });
}

/**
 * Wait until the kernel's widget models have arrived, however long that takes.
 * @param {WidgetManager} manager
 */
export async function waitForRestore(manager) {
  if (!manager.restoredStatus) await new Promise((resolve) => manager.restored.connect(resolve));
}
