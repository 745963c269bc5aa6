// A built site's assets, for its pages and its workers. Whichever fetches one first caches it for the rest.

/** @type {Promise<unknown>[]} */
const cacheWrites = [];

/** @param {string} rootUrl */
export const getCacheName = (rootUrl) => `rmwidgets ${rootUrl}`;

export const waitForCacheWrites = () => Promise.all(cacheWrites);

/**
 * Only a secure context has a cache, and a browser may deny access. The site then needs the network.
 * @param {string} rootUrl
 */
async function openOptionalCache(rootUrl) {
  try {
    return await caches.open(getCacheName(rootUrl));
  } catch {
    return null;
  }
}

/**
 * Fetch and decompress a gzipped asset. A static file server may compress nothing itself.
 * @param {string} rootUrl
 * @param {string} path
 * @param {{ contentType?: string, onProgress?: (byteCount: number) => void }} options
 */
export async function fetchPack(rootUrl, path, { contentType = "", onProgress } = {}) {
  const url = rootUrl + path;
  const cache = await openOptionalCache(rootUrl);
  let response = await cache?.match(url);
  if (!response) {
    response = await fetch(url);
    if (!response.ok) throw new Error(`${url}: ${response.status}`);
    if (cache) cacheWrites.push(cache.put(url, response.clone()).catch(() => {}));
  }
  const byteCounter = new TransformStream({
    transform(chunk, controller) {
      onProgress?.(chunk.length);
      controller.enqueue(chunk);
    },
  });
  const body = response.body?.pipeThrough(byteCounter).pipeThrough(new DecompressionStream("gzip"));
  return new Response(body, { headers: { "Content-Type": contentType } });
}

/**
 * A page's key in the pages archive.
 * @param {URL} url
 * @param {string} rootUrl
 */
export const getRoute = (url, rootUrl) => getRelativePath(url, rootUrl).replace(/(^|\/)(index\.html)?$/, "");

/**
 * @param {URL} url
 * @param {string} rootUrl
 */
export const getRelativePath = (url, rootUrl) =>
  decodeURIComponent(url.pathname.slice(new URL(rootUrl).pathname.length));
