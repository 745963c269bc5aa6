import assert from "node:assert/strict";
import { test } from "node:test";
import { ConnectionMonitor } from "../../rmwidgets/page/js/connection-monitor.js";
import { createStorage, flushPromises, setGlobals } from "./fakes.js";

const respondWith = (state) => async () => ({
  ok: true,
  status: 200,
  json: async () => ({ execution_state: state }),
});
const failWith = (name) => async () => Promise.reject(new DOMException("", name));

function createPage({ hasKernel = true, reloadCount = 0 } = {}) {
  const page = { fetchKernel: respondWith("idle"), status: "connected", pingCount: 0, navigations: [] };
  setGlobals({
    document: { hidden: false },
    sessionStorage: createStorage({ "rmwidgets:tries": `${reloadCount}` }),
    location: { reload: () => page.navigations.push("reload"), assign: (url) => page.navigations.push(url) },
  });
  page.monitor = new ConnectionMonitor(
    () => page.fetchKernel(),
    (status) => Object.assign(page, { status }),
  );
  const listeners = {};
  const createSignal = (name) => ({ connect: (listener) => Object.assign(listeners, { [name]: listener }) });
  if (hasKernel) {
    page.monitor.attachKernel({
      connectionStatus: "connected",
      connectionStatusChanged: createSignal("connection"),
      statusChanged: createSignal("status"),
      anyMessage: createSignal("message"),
      requestKernelInfo: async () => page.pingCount++,
    });
  }
  page.emit = (name, value) => listeners[name](null, value);
  page.advance = async (seconds) => {
    for (let second = 0; second < seconds && !page.navigations.length; second++) {
      page.monitor.handleTick();
      await flushPromises();
    }
  };
  return page;
}

test("a quiet page pings its kernel every 4 seconds", async () => {
  const page = createPage();
  for (let count = 0; count < 10; count++) {
    await page.advance(4);
    page.emit("message", { direction: "recv" });
  }
  assert.deepEqual([page.pingCount, page.status, page.navigations], [10, "connected", []]);
});

test("an idle kernel that stays silent for over 25 seconds causes a reload", async () => {
  const page = createPage();
  await page.advance(25);
  assert.deepEqual(page.navigations, []);
  await page.advance(1);
  assert.deepEqual(page.navigations, ["reload"]);
});

test("a busy kernel, or a page that is still loading, never causes a reload", async () => {
  for (const [hasKernel, fetchKernel] of [
    [true, respondWith("busy")],
    [false, respondWith("idle")],
    [false, failWith("TimeoutError")],
  ]) {
    const page = Object.assign(createPage({ hasKernel }), { fetchKernel });
    await page.advance(60);
    page.fetchKernel = respondWith("busy");
    await page.advance(60);
    assert.deepEqual([page.status, page.navigations], ["connected", []]);
  }
});

test("a closed socket causes a reload only once the server answers", async () => {
  const page = Object.assign(createPage(), { fetchKernel: failWith("TypeError") });
  page.emit("connection", "connecting");
  await page.advance(60);
  assert.deepEqual([page.status, page.navigations], ["unreachable", []]);
  page.fetchKernel = async () => ({ ok: false, status: 502 });
  await page.advance(5);
  assert.deepEqual([page.status, page.navigations], ["unreachable", []]);
  page.fetchKernel = async () => ({ ok: false, status: 404 });
  await page.advance(1);
  assert.deepEqual([page.navigations, sessionStorage["rmwidgets:tries"]], [["reload"], "1"]);
});

test("a link that was followed while the server was unreachable replaces the reload", async () => {
  const page = Object.assign(createPage(), { fetchKernel: failWith("TypeError") });
  await page.advance(6);
  page.monitor.navigateTo("/wounds");
  await page.advance(5);
  assert.deepEqual(page.navigations, []);
  page.fetchKernel = respondWith("idle");
  await page.advance(1);
  assert.deepEqual(page.navigations, ["/wounds"]);
});

test("after four reloads the page gives up, until the user asks again", async () => {
  const page = createPage({ reloadCount: 4 });
  page.emit("status", "dead");
  await page.advance(10);
  assert.deepEqual([page.status, page.navigations], ["failed", []]);
  await page.monitor.reconnectNow();
  assert.deepEqual(page.navigations, ["reload"]);
});

test("a slow navigation shows its banner after 3 seconds, and is never interrupted", async () => {
  const page = createPage();
  page.monitor.handleLeaving();
  await page.advance(2);
  assert.equal(page.status, "connected");
  await page.advance(60);
  assert.deepEqual([page.status, page.navigations], ["leaving", []]);
});
