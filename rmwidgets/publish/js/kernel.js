// Starts Python and Voila's front end in parallel, and connects them in place of a server's WebSocket.
import { captureEvent, createElement, requireElement } from "../../page/js/dom.js";
import { readPageConfig, waitForApp, waitForRestore } from "../../page/js/voila.js";
import { fetchPack, getCacheName } from "./asset-cache.js";
import { rootClasses, rootUrl } from "./site.js";

const KERNEL_PATH = "api/kernels/in-browser";
const UNSUPPORTED_BROWSER_ERROR = /No WebAssembly|No web server|CompileError|SyntaxError/;
const DOWNLOAD_SHARE_OF_PROGRESS = 0.8;

/** The part of WebSocket that Jupyter's kernel connection uses. */
class WorkerSocket {
  protocol = "";
  onopen = () => {};
  /** @type {(event: { data: object }) => void} */
  onmessage = () => {};
  #worker;

  /** @param {Worker} worker */
  constructor(worker) {
    this.#worker = worker;
  }

  /** @param {{ buffers?: ArrayBuffer[] }} message */
  send({ buffers = [], ...message }) {
    this.#worker.postMessage({ text: JSON.stringify(message), buffers });
  }

  close() {}
}

/** @param {unknown} error */
async function showStartError(error) {
  console.warn(error);
  // On a first visit the cached files have not been verified yet, and may be the cause.
  if (window.caches && !navigator.serviceWorker?.controller) {
    await caches.delete(getCacheName(rootUrl)).catch(() => {});
  }
  rootClasses.add(UNSUPPORTED_BROWSER_ERROR.test(String(error)) ? "rm-cannot" : "rm-cut-off");
  addEventListener("online", () => location.reload());
}

/** @param {() => void} onReady */
function startWorker(onReady) {
  /** @type {HTMLProgressElement} */
  const progressBar = requireElement("#rm-waking progress");
  const worker = new Worker(rootUrl + BUILD.worker, { type: "module" });
  const socket = new WorkerSocket(worker);
  worker.onerror = (event) => showStartError(event.message);
  /** @param {MessageEvent<WorkerMessage>} event */
  worker.onmessage = ({ data }) => {
    if ("text" in data) {
      const buffers = data.buffers.map((bytes) => new DataView(bytes.buffer));
      socket.onmessage({ data: { ...JSON.parse(data.text), buffers } });
    } else if ("progress" in data) progressBar.value = DOWNLOAD_SHARE_OF_PROGRESS * data.progress;
    else if ("error" in data) showStartError(data.error);
    else onReady();
  };
  return socket;
}

/**
 * Make the page's config absolute, and route Voila's requests for its kernel to `socket`.
 * @param {WorkerSocket} socket
 */
function replaceServer(socket) {
  const config = readPageConfig();
  for (const key of ["baseUrl", "fullStaticUrl", "fullLabextensionsUrl", "fullMathjaxUrl"]) {
    config[key] &&= new URL(config[key], location.href).pathname;
  }
  requireElement("#jupyter-config-data").textContent = JSON.stringify(config);
  window.WebSocket = new Proxy(WebSocket, {
    construct: (target, values) =>
      String(values[0]).includes(KERNEL_PATH) ? socket : Reflect.construct(target, values),
  });
  const nativeFetch = fetch;
  window.fetch = async (request, options) =>
    (request instanceof Request ? request.url : String(request)).includes(KERNEL_PATH)
      ? Response.json({ id: config.kernelId, name: "python3" })
      : nativeFetch(request, options);
  captureEvent("beforeunload", (event) => event.stopImmediatePropagation()); // Voila would end the kernel
}

/** @param {WorkerSocket} socket */
async function startFrontEnd(socket) {
  replaceServer(socket);
  const script = await (await fetchPack(rootUrl, BUILD.frontEnd, { contentType: "text/javascript" })).blob();
  // Voila starts on the window's load event, which has already fired.
  const nativeListen = window.addEventListener;
  window.addEventListener = new Proxy(nativeListen, {
    apply: (target, _, values) =>
      values[0] === "load" ? values[1]() : Reflect.apply(target, window, values),
  });
  document.head.append(createElement("script", { src: URL.createObjectURL(script) }));
  const { widgetManager: manager } = await waitForApp();
  window.addEventListener = nativeListen;
  if (!manager) throw new Error("Voila has started without a widget manager");
  /** @param {unknown} message */
  const passMessage = (message) => message;
  manager.kernel.serverSettings.serializer = { serialize: passMessage, deserialize: passMessage };
  socket.onopen();
  await waitForRestore(manager);
  return manager;
}

/**
 * @param {() => void} onWorkerReady Python has started, and its downloads are in the cache.
 * @returns {Promise<WidgetManager>} After a failure, the page shows the error and this stays pending.
 */
export async function startKernel(onWorkerReady) {
  try {
    if (!window.WebAssembly || !window.DecompressionStream) throw new Error("No WebAssembly");
    if (location.protocol === "file:") throw new Error("No web server");
    return await startFrontEnd(startWorker(onWorkerReady));
  } catch (error) {
    return new Promise(() => showStartError(error));
  }
}
