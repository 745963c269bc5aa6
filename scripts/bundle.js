// Bundles the browser's modules into `rmwidgets/page/bundles/`. With --check, it fails if a bundle is stale.
// The bundles are committed, so that installing the package needs no Node.js.
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { build } from "esbuild";

const ENTRY_POINTS = [
  { path: "page/js/entries/served.js", format: "iife" },
  { path: "page/js/entries/served-inline.js", format: "iife" },
  { path: "page/js/entries/anywidget.js", format: "esm" },
  { path: "publish/js/entries/built.js", format: "iife" },
  // It tells the reader of an old browser that the site cannot run.
  { path: "publish/js/entries/built-inline.js", format: "iife", target: "es2018" },
  { path: "publish/js/entries/built-head.js", format: "iife", target: "es2018" },
  { path: "publish/js/workers/python-worker.js", format: "iife" },
  { path: "publish/js/workers/service-worker.js", format: "iife" },
];

for (const { path, format, target = "es2024" } of ENTRY_POINTS) {
  const { outputFiles } = await build({
    absWorkingDir: join(import.meta.dirname, "../rmwidgets"),
    entryPoints: [path],
    outdir: "page/bundles",
    banner: { js: `// Generated from ${path} by \`npm run bundle\`.` },
    bundle: true,
    minify: true,
    write: false,
    format,
    target,
  });
  const [bundle] = outputFiles;
  if (!process.argv.includes("--check")) {
    await mkdir(dirname(bundle.path), { recursive: true });
    await writeFile(bundle.path, bundle.text);
  } else if ((await readFile(bundle.path, "utf8")) !== bundle.text) {
    console.error(`${bundle.path} is stale. Run: npm run bundle`);
    process.exitCode = 1;
  }
}
