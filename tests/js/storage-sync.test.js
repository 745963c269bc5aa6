import assert from "node:assert/strict";
import { test } from "node:test";
import { StorageSync } from "../../rmwidgets/page/js/storage-sync.js";
import { blockStorage, createStorage, setGlobals } from "./fakes.js";

/** A tab that subscribes to `roster`, and has published what is stored. */
function openTab() {
  const [snapshots, statuses, quarantined] = [[], [], []];
  const sync = new StorageSync(
    ({ items }) => snapshots.push(items),
    () => ["roster"],
    { onStatus: (status) => statuses.push(status), onQuarantine: (_, text) => quarantined.push(text) },
  );
  sync.publishChanges({ always: true });
  const write = (texts, editions, aside = "") => sync.handleWrite({ texts, editions, aside });
  return { sync, write, snapshots, statuses, quarantined };
}

const useStorage = (options) => setGlobals({ localStorage: createStorage(options) });

test("only subscribed keys are published, and only when they change", () => {
  useStorage({ "rmwidgets:roster": "a", "rmwidgets:roster:B": "b", "rmwidgets:rosters": "c", roster: "d" });
  const { sync, snapshots } = openTab();
  sync.publishChanges();
  localStorage.removeItem("rmwidgets:roster:B");
  sync.publishChanges();
  assert.deepEqual(snapshots, [
    { roster: ["a", 1, 0], "roster:B": ["b", 1, 0] },
    { "roster:B": [null, 2, 0] },
  ]);
});

test("a write that crosses another tab's is rejected, and the newer text is published", () => {
  useStorage({ "rmwidgets:roster": "old" });
  const [first, second] = [openTab(), openTab()];
  first.write({ roster: "first" }, { roster: 1 });
  second.write({ roster: "second" }, { roster: 1 });
  assert.equal(localStorage["rmwidgets:roster"], "first");
  assert.deepEqual(second.snapshots.at(-1), { roster: ["first", 2, 0] });
  second.write({ roster: "stale" }, { roster: 1 });
  assert.deepEqual([localStorage["rmwidgets:roster"], second.snapshots.length], ["first", 2]);
  second.write({ roster: "merged" }, { roster: 2 });
  first.sync.publishChanges();
  assert.deepEqual(first.snapshots.at(-1), { roster: ["merged", 2, 1] });
});

test("a rename that exceeds the quota changes nothing, and is retried with the next write", () => {
  useStorage({ quota: 10, "rmwidgets:roster": "12345", other: "abc" });
  const { write, statuses } = openTab();
  write({ roster: null, "roster:New": "12345678" }, { roster: 1, "roster:New": 0 });
  assert.deepEqual({ ...localStorage }, { "rmwidgets:roster": "12345", other: "abc" });
  localStorage.removeItem("other");
  write({ "roster:B": "x" }, { "roster:B": 0 });
  assert.deepEqual({ ...localStorage }, { "rmwidgets:roster:New": "12345678", "rmwidgets:roster:B": "x" });
  assert.deepEqual(statuses, ["full", "ok"]);
});

test("a removal frees its quota for the same write", () => {
  useStorage({ quota: 6, "rmwidgets:roster": "12345" });
  openTab().write({ "roster:New": "12345", roster: null }, { roster: 1, "roster:New": 0 });
  assert.deepEqual({ ...localStorage }, { "rmwidgets:roster:New": "12345" });
});

test("unreadable text is quarantined whole, with its reason", (context) => {
  context.mock.timers.enable({ apis: ["Date"], now: 1234 });
  useStorage({ "rmwidgets:roster": "bad\ntext" });
  const { write, quarantined } = openTab();
  write({ roster: null }, { roster: 1 }, "Two\nlines.");
  assert.deepEqual({ ...localStorage }, { "rmwidgets:aside:1234:roster": "Two lines.\nbad\ntext" });
  assert.deepEqual(quarantined, ["Two lines.\nbad\ntext"]);
});

test("blocked storage is reported, and Python still gets a snapshot", () => {
  blockStorage();
  const { write, snapshots, statuses } = openTab();
  write({ roster: "a" }, { roster: 0 });
  assert.deepEqual([snapshots, statuses], [[{}], ["blocked", "blocked"]]);
});
