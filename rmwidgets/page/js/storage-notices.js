// Tells the user when storage fails, and offers unreadable data on every page until it is discarded.
import { downloadFile } from "./files.js";
import { listKeys, readText, writeAtomically } from "./local-store.js";
import { setNotice } from "./notices.js";
import { QUARANTINE_PREFIX } from "./storage-sync.js";

const STATUS_MESSAGES = {
  ok: "",
  blocked:
    "This browser is set to keep nothing, so your work here goes when the page does. Save it to a file.",
  full: "This browser has no room to keep your latest changes. Save them to a file, or delete something that it keeps.",
};

/**
 * @param {string} key
 * @param {string} text
 * @param {boolean} isUrgent
 */
function showQuarantineNotice(key, text, isUrgent) {
  const [reason, ...lines] = text.split("\n");
  const fileName = `unread-${key.split(":")[2]?.replace(/\W+/g, "-") ?? "data"}.txt`;
  const buttons = {
    Download: () => downloadFile(fileName, lines.join("\n")),
    Discard() {
      if (!confirm("Discard it for good?")) return;
      writeAtomically({ [key]: null });
      setNotice(key, "");
    },
  };
  setNotice(key, `${reason} It has been set aside, just as it was.`, { buttons, isUrgent });
}

/** @type {import("./storage-sync.js").StorageListener} */
export const storageNotices = {
  onStatus: (status) => setNotice("storage", STATUS_MESSAGES[status], { isUrgent: true }),
  onQuarantine: (key, text) => showQuarantineNotice(key, text, true),
};

export function showQuarantinedData() {
  for (const key of listKeys() ?? []) {
    if (key.startsWith(QUARANTINE_PREFIX)) showQuarantineNotice(key, readText(key) ?? "", false);
  }
}
