// Downloads and uploads.
import { findChannel } from "./channel-registry.js";
import { captureEvent, createElement, findTarget } from "./dom.js";

const IMAGE_SCALE = 2;
const OBJECT_URL_LIFETIME_MS = 60_000;

/**
 * @param {string} svg
 * @returns {Promise<Blob>}
 */
async function rasterizeSvg(svg) {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  const [width, height] = [IMAGE_SCALE * image.width, IMAGE_SCALE * image.height];
  const canvas = createElement("canvas", { width, height });
  canvas.getContext("2d")?.drawImage(image, 0, 0, width, height);
  return new Promise((resolve, reject) =>
    canvas.toBlob((blob) => (blob ? resolve(blob) : reject(new Error("The canvas could not be encoded")))),
  );
}

/**
 * @param {string} name If it ends in .png, `text` is SVG.
 * @param {string} text
 */
export async function downloadFile(name, text) {
  const blob = name.endsWith(".png") ? await rasterizeSvg(text) : new Blob([text]);
  const link = createElement("a", { download: name, href: URL.createObjectURL(blob) });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), OBJECT_URL_LIFETIME_MS);
}

export function installUploads() {
  captureEvent("change", (event) => {
    /** @type {HTMLInputElement | null} */
    const input = findTarget(event, ".rm-upload input");
    const file = input?.files?.[0];
    const channel = input && findChannel(input);
    if (!file || !channel) return;
    channel.enqueueTask(async () => {
      const { action, most: maxBytes } = input.dataset;
      // An oversized file would close the WebSocket, so it is not sent.
      if (file.size > Number(maxBytes)) channel.sendMessage("oversized_upload", { action });
      else channel.sendMessage("upload", { action, name: file.name }, [await file.arrayBuffer()]);
      input.value = "";
    });
  });
}
