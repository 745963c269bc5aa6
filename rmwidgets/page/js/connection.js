// Opens a channel, and routes Python's messages to the modules that handle them.
import { Channel } from "./channel.js";
import { channels } from "./channel-registry.js";
import { captureEvent, queryAll } from "./dom.js";
import { downloadFile } from "./files.js";
import { updateTabRules } from "./house-rules.js";
import { addBusyCheck, refreshIdleState } from "./idle.js";
import { setNotice } from "./notices.js";
import { channelOpened, channelSettled, pageLeaving } from "./signals.js";
import { storageNotices } from "./storage-notices.js";
import { StorageSync } from "./storage-sync.js";
import { readTabValue, writeTabValue } from "./tab-storage.js";
import { showTooltip } from "./tooltip.js";
import { urlState } from "./url-state.js";

/** @type {WeakMap<Channel, StorageSync>} */
const storageSyncs = new WeakMap();

/**
 * @param {any} message
 * @param {StorageSync} storageSync
 */
function routeMessage(message, storageSync) {
  switch (message.type) {
    case "address":
      return urlState.setQuery(message.query);
    case "rules":
      return updateTabRules(message.query, message.words, message.chosen);
    case "keep":
      return storageSync.handleWrite(message);
    case "keep_in_tab":
      return writeTabValue("values", { ...readTabValue("values"), [message.key]: message.text });
    case "file":
      return downloadFile(message.name, message.text);
    case "notice":
      return setNotice(message.name, message.text, { isUrgent: true });
    case "tell":
      return showTooltip(message.text, innerWidth / 2, 80);
  }
}

/**
 * Every panel of the channel is marked, since a house rule that is changed in one applies to all.
 * @param {string} channelId
 * @param {boolean} isOverdue
 */
function markOverdue(channelId, isOverdue) {
  for (const element of queryAll(`.rm-line-id-${channelId}`)) {
    (element.closest(".widget-interact") ?? element).toggleAttribute("data-rm-overdue", isOverdue);
  }
}

/**
 * @param {WidgetManager} manager
 * @param {string} modelId
 */
export async function connectChannel(manager, modelId) {
  const model = await manager.get_model(modelId);
  if (channels.get(modelId)?.model === model) return;
  const storageSync = new StorageSync(
    (snapshot) => channel.sendBackgroundMessage("kept", snapshot),
    () => model.get("wanted"),
    storageNotices,
  );
  /** @type {Channel} */
  const channel = new Channel(model, {
    onMessage: (message) => routeMessage(message, storageSync),
    onSettled: () => channelSettled.emit(channel),
    onOverdue: (isOverdue) => markOverdue(modelId, isOverdue),
    onActivity: refreshIdleState,
  });
  model.on("change:wanted", () => storageSync.publishChanges({ always: true }));
  model.once("comm:close", () => channels.delete(modelId));
  channel.sendBackgroundMessage("hello", {
    query: urlState.query,
    shared: urlState.isShared,
    returned: urlState.navigationType !== "navigate",
    tab: readTabValue("values") ?? {},
  });
  storageSync.publishChanges({ always: true });
  storageSyncs.set(channel, storageSync);
  channels.set(modelId, channel);
  channelOpened.emit(channel);
  await channel.waitUntilSettled();
  document.documentElement.classList.remove("rm-waking");
}

function publishStorageChanges() {
  for (const channel of channels.values()) storageSyncs.get(channel)?.publishChanges();
}

export function installConnection() {
  addBusyCheck(() => [...channels.values()].some((channel) => !channel.isIdle));
  addBusyCheck(() => !channels.size && Boolean(document.querySelector(".rm-panel")));
  pageLeaving.subscribe(() => {
    for (const channel of channels.values()) channel.isClosed = true;
    channels.clear();
  });
  captureEvent("storage", publishStorageChanges);
  captureEvent("visibilitychange", publishStorageChanges); // a background tab can miss storage events
}
