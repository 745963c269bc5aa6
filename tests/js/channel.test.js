import assert from "node:assert/strict";
import { test } from "node:test";
import { Channel } from "../../rmwidgets/page/js/channel.js";
import { flushPromises, setGlobals } from "./fakes.js";

function createChannel(context) {
  context.mock.timers.enable({ apis: ["setTimeout"] });
  const [sentTypes, routedTypes, errors] = [[], [], []];
  setGlobals({ reportError: (error) => errors.push(error.message) });
  let deliverMessage;
  const model = {
    on: (_, listener) => {
      deliverMessage = listener;
    },
    send: ({ type }) => sentTypes.push(type),
  };
  const onSettled = context.mock.fn();
  const onMessage = ({ type }) => routedTypes.push(type);
  const overdueStates = [];
  const onOverdue = (isOverdue) => overdueStates.push(isOverdue);
  const channel = new Channel(model, { onMessage, onSettled, onOverdue, onActivity() {} });
  const reply = (type = "settled") => deliverMessage({ type });
  const tick = (milliseconds) => context.mock.timers.tick(milliseconds);
  return { channel, model, sentTypes, routedTypes, errors, overdueStates, onSettled, reply, tick };
}

test("a change sends settle after 150 ms without further changes", (context) => {
  const { channel, sentTypes, reply, tick, onSettled } = createChannel(context);
  channel.recordChange();
  tick(149);
  assert.deepEqual(sentTypes, []);
  tick(1);
  assert.deepEqual([sentTypes, channel.isSettled], [["settle"], false]);
  reply();
  assert.deepEqual([channel.isSettled, onSettled.mock.callCount()], [true, 1]);
});

test("any number of widget changes takes two round trips, in sequence", (context) => {
  const { channel, sentTypes, reply, tick } = createChannel(context);
  for (let count = 0; count < 5; count++) channel.recordChange();
  tick(1000);
  assert.equal(sentTypes.length, 1);
  reply();
  assert.deepEqual([sentTypes.length, channel.isSettled], [2, false]);
  reply();
  assert.deepEqual([sentTypes.length, channel.isSettled], [2, true]);
});

test("any number of messages takes one round trip", (context) => {
  const { channel, sentTypes, reply, tick } = createChannel(context);
  channel.sendMessage("hello");
  channel.sendMessage("action");
  tick(150);
  reply();
  assert.deepEqual([sentTypes, channel.isSettled], [["hello", "action", "settle"], true]);
});

test("a message sent after settle needs its own round trip", (context) => {
  const { channel, reply, tick } = createChannel(context);
  channel.recordChange();
  tick(150);
  channel.sendMessage("action");
  reply();
  assert.equal(channel.isSettled, false);
  reply();
  assert.equal(channel.isSettled, true);
});

test("waitUntilSettled skips the delay and resolves on the reply", async (context) => {
  const { channel, sentTypes, reply, tick } = createChannel(context);
  const onResolved = context.mock.fn();
  channel.recordChange();
  channel.waitUntilSettled().then(onResolved);
  tick(1);
  await flushPromises();
  assert.deepEqual([sentTypes, onResolved.mock.callCount()], [["settle"], 0]);
  reply();
  await flushPromises();
  assert.equal(onResolved.mock.callCount(), 1);
});

test("a change is overdue from 1 s until its last round trip is answered", (context) => {
  const { channel, overdueStates, reply, tick } = createChannel(context);
  channel.recordChange(2);
  for (const milliseconds of [400, 599]) tick(milliseconds);
  assert.deepEqual(overdueStates, []);
  tick(1);
  reply();
  assert.deepEqual(overdueStates, [true]);
  reply();
  for (const milliseconds of [400, 600]) tick(milliseconds);
  assert.deepEqual(overdueStates, [true, false]);
});

for (const isAnswered of [true, false]) {
  test(`a 5 s drag is overdue only without answers (isAnswered: ${isAnswered})`, (context) => {
    const { channel, sentTypes, overdueStates, reply, tick } = createChannel(context);
    for (let step = 0; step < 100; step++) {
      channel.recordChange(2);
      tick(50);
      if (isAnswered && sentTypes.pop()) reply();
    }
    assert.deepEqual(overdueStates, isAnswered ? [] : [true]);
  });
}

test("a background message is never overdue", (context) => {
  const { channel, overdueStates, tick } = createChannel(context);
  channel.sendBackgroundMessage("hello", {});
  for (const milliseconds of [400, 60_000]) tick(milliseconds);
  assert.deepEqual([overdueStates, channel.isSettled], [[], false]);
});

test("tasks run in order, also after one throws", async (context) => {
  const { channel, errors } = createChannel(context);
  const [order, firstTask] = [[], Promise.withResolvers()];
  channel.enqueueTask(() => firstTask.promise);
  const lastTask = channel.enqueueTask(() => order.push("second"));
  await flushPromises();
  assert.deepEqual([order, channel.taskCount, channel.isIdle], [[], 2, false]);
  firstTask.reject(new Error("first failed"));
  await lastTask;
  assert.deepEqual([order, errors, channel.isIdle], [["second"], ["first failed"], true]);
});

test("a closed channel routes only writes to storage", (context) => {
  const { channel, routedTypes, reply } = createChannel(context);
  channel.isClosed = true;
  for (const type of ["address", "keep", "file", "keep_in_tab"]) reply(type);
  assert.deepEqual(routedTypes, ["keep", "keep_in_tab"]);
});

test("a channel whose comm has closed never settles", (context) => {
  const { channel, model, tick } = createChannel(context);
  model.send = () => assert.fail("Cannot send");
  channel.sendMessage("action");
  tick(1000);
  assert.equal(channel.isSettled, false);
});
