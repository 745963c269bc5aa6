// The service worker. It activates only once it has every file of its build, each with the right checksum.
// It never touches the reader's stored data.
import { fetchPack, getCacheName, getRelativePath, getRoute } from "../asset-cache.js";
import { fetchPublishedBuild, SERVICE_WORKER_PATH, uninstallSite } from "../published-build.js";

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const rootUrl = worker.registration.scope;
// Lists the active build's files. The next build keeps them, since an open tab may be using them.
const MANIFEST_KEY = `${rootUrl}assets/builds`;
/** @type {Record<string, string> | undefined} */
let pages;

const openCache = () => caches.open(getCacheName(rootUrl));

/**
 * A file whose path has no content hash is cached under its checksum.
 * @param {string} path
 */
const getCacheKey = (path) =>
  rootUrl + (path.startsWith("assets/") || !BUILD.files[path] ? path : `assets/${BUILD.files[path]}`);

/**
 * @param {Response | undefined} response
 * @param {string} checksum
 */
async function hasChecksum(response, checksum) {
  if (!response?.ok) return false;
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", await response.clone().arrayBuffer()));
  return [...digest].map((byte) => byte.toString(16).padStart(2, "0")).join("") === checksum;
}

/**
 * @param {Cache} cache
 * @param {string} path
 * @param {string} checksum
 */
async function precacheFile(cache, path, checksum) {
  if (await hasChecksum(await cache.match(getCacheKey(path)), checksum)) return;
  for (const mode of /** @type {const} */ (["force-cache", "reload"])) {
    const response = await fetch(rootUrl + path, { cache: mode });
    if (await hasChecksum(response, checksum)) return cache.put(getCacheKey(path), response);
  }
  throw new Error(`${path} does not have the checksum ${checksum}`);
}

async function installBuild() {
  const cache = await openCache();
  await Promise.all(
    Object.entries(BUILD.files).map(([path, checksum]) => precacheFile(cache, path, checksum)),
  );
  await worker.skipWaiting();
}

async function activateBuild() {
  const cache = await openCache();
  const keys = [...Object.keys(BUILD.files), ...BUILD.later].map(getCacheKey);
  const previousKeys = (await (await cache.match(MANIFEST_KEY))?.json()) ?? [];
  for (const { url } of await cache.keys()) {
    if (!keys.includes(url) && !previousKeys.includes(url)) await cache.delete(url);
  }
  await cache.put(MANIFEST_KEY, Response.json(keys));
  await worker.clients.claim();
}

async function uninstallIfRemoved() {
  if ((await fetchPublishedBuild(rootUrl)).status === "removed") await uninstallSite(worker.registration);
}

/** @param {FetchEvent} event */
async function servePage(event) {
  const { request } = event;
  const url = new URL(request.url);
  const route = getRoute(url, rootUrl);
  pages ??= await (await fetchPack(rootUrl, BUILD.pages)).json();
  if (!pages || !Object.hasOwn(pages, route)) {
    event.waitUntil(uninstallIfRemoved()); // the site's own pages do this check themselves
    return serveFile(request);
  }
  if (route && route === getRelativePath(url, rootUrl))
    return Response.redirect(`${url.pathname}/${url.search}`);
  const headers = { "Content-Type": "text/html; charset=utf-8" };
  return new Response(pages[route].replace(BUILD.listing, BUILD.pages), { headers });
}

/** @param {Request} request */
async function serveFile(request) {
  const path = getRelativePath(new URL(request.url), rootUrl);
  const cache = await openCache();
  const cachedResponse = await cache.match(getCacheKey(path));
  if (cachedResponse) return cachedResponse;
  const response = await fetch(request);
  if (response.ok && path.startsWith("assets/"))
    await cache.put(getCacheKey(path), response.clone()).catch(() => {});
  return response;
}

worker.addEventListener("install", (event) => event.waitUntil(installBuild()));
worker.addEventListener("activate", (event) => event.waitUntil(activateBuild()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(rootUrl)) return;
  if (request.url === rootUrl + SERVICE_WORKER_PATH) return;
  event.respondWith(
    request.mode === "navigate"
      ? servePage(event).catch(() => fetch(request))
      : serveFile(request).catch(() => Response.error()),
  );
});
