// The banner of a page that has lost its connection. Its styles are inline, as the stylesheet may be missing.
/** @import { ConnectionStatus } from "./connection-monitor.js" */
import { createElement, queryAll } from "./dom.js";

const MESSAGES = {
  reconnecting: "Connection lost. Reconnecting, with your values…",
  unreachable:
    "Connection lost: the server does not answer. This page comes back with your values when it does.",
  failed: "Connection lost, and reloading has not helped. Tell whoever runs these pages.",
  leaving: "The next page is slow to come…",
};

/**
 * @param {() => Promise<void>} onPress
 * @returns {(status: ConnectionStatus) => void} Shows or hides the banner.
 */
export function createBanner(onPress) {
  const [banner, message, button] = [createElement("div"), createElement("span"), createElement("button")];
  banner.setAttribute("role", "alert");
  banner.style.cssText =
    "position:fixed;inset:0 0 auto;z-index:10001;display:flex;justify-content:center;align-items:center;" +
    "gap:16px;padding:10px 16px;background:#22201c;color:#fff;font:15px/1.4 system-ui,sans-serif";
  button.style.cssText =
    "flex:none;padding:10px 14px;border:0;border-radius:6px;font:inherit;cursor:pointer;" +
    "background:#fff;color:#22201c";
  banner.append(message, button);
  button.onclick = async () => {
    button.disabled = true;
    await onPress();
    button.disabled = false;
  };

  return (status) => {
    const isLost = status !== "connected";
    document.body.classList.toggle("rm-lost", isLost);
    for (const panel of queryAll(".rm-panel")) panel.inert = isLost;
    if (!isLost) return banner.remove();
    // A screen reader would announce the same text again.
    if (message.textContent !== MESSAGES[status]) {
      message.textContent = MESSAGES[status];
      button.textContent = status === "leaving" ? "Stay here" : "Reconnect now";
    }
    if (!banner.isConnected) document.body.append(banner);
  };
}
