// Runs `publish/inside/kernel.py` in Pyodide.
import { fetchPack, waitForCacheWrites } from "../asset-cache.js";

const BOOTSTRAP = `
import gc, json, os, sys
gc.disable()  # imports create no garbage, and collections would take a tenth of the start-up time
os.chdir("/folder")
sys.path.append("/packages")
from rmwidgets.publish.inside.kernel import Kernel
from rmwidgets.publish.inside.later import Later

def start_kernel(lazy_packs, fetch, post_message):
    Later(json.loads(lazy_packs), fetch)
    gc.freeze()
    gc.enable()
    return Kernel(post_message).hear
start_kernel`;

const rootUrl = new URL("..", location.href).href;
let downloadedBytes = 0;

/** @param {WorkerMessage} message */
const sendToPage = (message) => postMessage(message);

/**
 * @param {keyof typeof BUILD.packs} name
 * @param {string} [contentType]
 */
function downloadPack(name, contentType) {
  /** @param {number} byteCount */
  function onProgress(byteCount) {
    downloadedBytes += byteCount;
    sendToPage({ progress: downloadedBytes / BUILD.size });
  }
  return fetchPack(rootUrl, BUILD.packs[name], { contentType, onProgress });
}

/** @param {Promise<Response>} download */
const createObjectUrl = async (download) => URL.createObjectURL(await (await download).blob());

/** @param {"loader" | "glue"} name */
const importPack = async (name) => import(await createObjectUrl(downloadPack(name, "text/javascript")));

/**
 * The archive is one line of JSON with each file's size, followed by the files' contents.
 * @param {any} fileSystem Emscripten's.
 * @param {Uint8Array} archive
 */
function extractArchive(fileSystem, archive) {
  let offset = archive.indexOf("\n".charCodeAt(0)) + 1;
  /** @type {Record<string, number>} */
  const sizes = JSON.parse(new TextDecoder().decode(archive.subarray(0, offset)));
  for (const [path, size] of Object.entries(sizes)) {
    fileSystem.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    fileSystem.writeFile(path, archive.subarray(offset, offset + size), { canOwn: true });
    offset += size;
  }
}

/**
 * A Python import cannot await a promise.
 * @param {string} path
 * @returns {ArrayBuffer | undefined}
 */
function fetchSynchronously(path) {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", rootUrl + path, false);
    request.responseType = "arraybuffer";
    request.send();
    return request.status === 200 ? request.response : undefined;
  } catch {
    return undefined;
  }
}

/**
 * Pyodide fetches its WebAssembly by name. Give it `compilation`, which began during the download.
 * @param {Promise<WebAssembly.Module>} compilation
 */
function injectWasm(compilation) {
  WebAssembly.instantiateStreaming = async (_, imports) => {
    const module = await compilation;
    return { module, instance: await WebAssembly.instantiate(module, imports) };
  };
  const nativeFetch = fetch;
  self.fetch = async (url, options) =>
    String(url).endsWith("pyodide.asm.wasm") ? new Response() : nativeFetch(url, options);
}

/** @returns {Promise<(text: string, buffers: ArrayBuffer[]) => void>} The kernel's message handler. */
async function startPython() {
  const compilation = WebAssembly.compileStreaming(downloadPack("wasm", "application/wasm"));
  const runtime = Promise.all([
    importPack("loader"),
    importPack("glue"),
    createObjectUrl(downloadPack("stdlib")),
    compilation,
  ]);
  const packages = downloadPack("packages").then((response) => response.arrayBuffer());
  const lazyPacks = downloadPack("later").then((response) => response.text());
  injectWasm(compilation);
  const [{ loadPyodide }, { default: createPyodideModule }, stdLibURL] = await runtime;
  const pyodide = await loadPyodide({
    indexURL: rootUrl,
    packageBaseUrl: rootUrl,
    lockFileContents: BUILD.lock,
    createPyodideModule,
    stdLibURL,
    stderr: console.error,
  });
  pyodide.FS.mkdirTree("/folder");
  extractArchive(pyodide.FS, new Uint8Array(await packages));
  /** @type {(text: string, buffers: { length: number, toJs(): Uint8Array[] }) => void} */
  const sendKernelMessage = (text, buffers) =>
    sendToPage({ text, buffers: buffers.length ? buffers.toJs() : [] });
  return pyodide.runPython(BOOTSTRAP)(await lazyPacks, fetchSynchronously, sendKernelMessage);
}

async function main() {
  /** @type {MessageEvent[]} */
  const earlyEvents = [];
  self.onmessage = (event) => earlyEvents.push(event);
  const handleMessage = await startPython();
  /** @param {MessageEvent} event */
  const handleEvent = ({ data }) => handleMessage(data.text, data.buffers);
  self.onmessage = handleEvent;
  earlyEvents.forEach(handleEvent);
  await waitForCacheWrites();
  sendToPage({ ready: true });
}

main().catch((error) => sendToPage({ error: String(error) }));
