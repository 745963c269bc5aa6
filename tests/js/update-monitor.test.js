import assert from "node:assert/strict";
import { test } from "node:test";
import { UpdateMonitor } from "../../rmwidgets/publish/js/update-monitor.js";
import { createStorage, setGlobals } from "./fakes.js";

const ROOT_URL = "http://127.0.0.1/site/";
const serveBuild = (hash) => () => new Response(`{const BUILD = {"pages": "assets/${hash}-pages.pack"};}`);
const serveStatus = (status) => () => new Response("", { status });

function createMonitor(respond, { workerState = "activated", scope = ROOT_URL } = {}) {
  const events = [];
  const registration = {
    scope,
    installing: { state: workerState },
    update: async () => {},
    unregister: async () => events.push("unregister"),
  };
  setGlobals({
    fetch: async () => respond(),
    navigator: { serviceWorker: { controller: {}, getRegistration: async () => registration } },
    caches: { delete: async () => events.push("delete cache") },
    location: { reload: () => events.push("reload") },
    sessionStorage: createStorage(),
  });
  return {
    events,
    monitor: new UpdateMonitor(ROOT_URL, "assets/aa-pages.pack", (status) => events.push(status)),
  };
}

const REMOVAL = ["unregister", "delete cache", "removed", "reload"];

for (const [name, respond, options, expected] of [
  ["the same build", serveBuild("aa"), {}, ["current"]],
  ["a new build", serveBuild("bb"), {}, ["downloading", "ready", "reload"]],
  ["an incomplete build", serveBuild("bb"), { workerState: "redundant" }, ["downloading", "incomplete"]],
  ["no network", () => Promise.reject(new TypeError()), {}, []],
  ["status 503", serveStatus(503), {}, []],
  ["status 429", serveStatus(429), {}, []],
  ["status 404", serveStatus(404), {}, REMOVAL],
  ["another application's page", () => new Response("<html>"), {}, REMOVAL],
  ["status 404 below another site", serveStatus(404), { scope: "http://127.0.0.1/" }, ["removed", "reload"]],
]) {
  test(`${name} gives [${expected}]`, async () => {
    const { monitor, events } = createMonitor(respond, options);
    await monitor.checkForUpdate();
    assert.deepEqual(events, expected);
  });
}

test("a page that the reader has used is not reloaded", async () => {
  const { monitor, events } = createMonitor(serveBuild("bb"));
  monitor.hasInteracted = true;
  await monitor.checkForUpdate();
  assert.deepEqual(events, ["downloading", "ready"]);
});

test("a reload that gives the old build again is not repeated", async () => {
  const { monitor, events } = createMonitor(serveBuild("bb"));
  await monitor.checkForUpdate();
  await monitor.checkForUpdate();
  assert.deepEqual(events, ["downloading", "ready", "reload", "ready"]);
});
