import assert from "node:assert/strict";
import { test } from "node:test";
import { DoubleTapFilter } from "../../rmwidgets/page/js/double-tap.js";

const createPress = ({ key = "roll", blocksRepeat = false, ...event }) => ({
  container: "panel",
  key,
  blocksRepeat,
  event: { timeStamp: 0, clientX: 0, clientY: 0, pointerType: "touch", detail: 1, ...event },
});

for (const [description, first, second, isAccepted] of [
  ["the same button after 400 ms", {}, { timeStamp: 400 }, false],
  ["the same button after 401 ms", {}, { timeStamp: 401 }, true],
  ["a double click after 600 ms", {}, { timeStamp: 600, detail: 2 }, false],
  ["an unanswered submit button after a minute", { blocksRepeat: true }, { timeStamp: 60_000 }, false],
  ["another button under the same finger", {}, { key: "next", clientX: 19 }, false],
  ["another button elsewhere", { blocksRepeat: true }, { key: "next", clientX: 20 }, true],
  ["another button by keyboard", {}, { key: "next", pointerType: "" }, true],
]) {
  test(`${description} is ${isAccepted ? "accepted" : "dropped"}`, () => {
    const filter = new DoubleTapFilter((event) => event.timeStamp);
    assert.equal(filter.acceptPress(createPress(first)), true);
    assert.equal(filter.acceptPress(createPress(second)), isAccepted);
  });
}

test("a press after clearHistory is accepted", () => {
  const filter = new DoubleTapFilter(() => 0);
  filter.acceptPress(createPress({ blocksRepeat: true }));
  filter.clearHistory();
  assert.equal(filter.acceptPress(createPress({})), true);
});
