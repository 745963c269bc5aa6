// The window's open channels. A standalone page has one, and JupyterLab one for each notebook.
/** @import { Channel } from "./channel.js" */
import { getClassSuffix } from "./dom.js";

/** @type {Map<string, Channel>} */
export const channels = new Map();

/**
 * The channel of the panel that holds `element`, unless its kernel has been restarted.
 * @param {Element} element
 */
export function findChannel(element) {
  const id = getClassSuffix(element.closest("[class*='rm-line-id-']"), "rm-line-id-");
  const channel = channels.get(id ?? "");
  return channel?.model.comm_live ? channel : undefined;
}

export function waitForChannels() {
  return Promise.all(
    [...channels.values()].map((channel) => channel.enqueueTask(() => channel.waitUntilSettled())),
  );
}
