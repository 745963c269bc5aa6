/** `publish/bundle.py` defines it in front of each script, with the fields that the script uses. */
declare const BUILD: {
  // The page's script.
  worker: string;
  frontEnd: string;
  rules: object;
  // The Python worker: each pack's path, their total size in bytes, and Pyodide's lock file.
  packs: Record<"wasm" | "glue" | "loader" | "stdlib" | "packages" | "later", string>;
  size: number;
  lock: object;
  // The service worker: the pages archive's path, its placeholder in a page, the packs that are
  // fetched on demand, and the SHA-256 of each precached file.
  pages: string;
  listing: string;
  later: string[];
  files: Record<string, string>;
};

/** From the Python worker to the page. */
type WorkerMessage =
  { text: string; buffers: Uint8Array[] } | { progress: number } | { error: string } | { ready: true };
