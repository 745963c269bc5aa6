// Publishes `<html data-rm-state="busy|idle">`. The page is idle when every output is rendered and
// Python has answered every message. Tests and the benchmark wait for it.

/** @type {(() => boolean)[]} */
const busyChecks = [];
let taskCount = 0;
let isCheckScheduled = false;

/** @param {string} state */
function setState(state) {
  const { dataset } = document.documentElement;
  if (dataset.rmState !== state) dataset.rmState = state;
}

/** Call it whenever work starts or ends. The state is busy until the checks have run. */
export function refreshIdleState() {
  setState("busy");
  if (isCheckScheduled) return;
  isCheckScheduled = true;
  setTimeout(() => {
    isCheckScheduled = false;
    if (!taskCount && !busyChecks.some((isBusy) => isBusy())) setState("idle");
  });
}

/** @param {() => boolean} isBusy */
export function addBusyCheck(isBusy) {
  busyChecks.push(isBusy);
}

/**
 * The page is busy until `task` settles.
 * @template Result
 * @param {Promise<Result>} task
 */
export function trackTask(task) {
  taskCount += 1;
  refreshIdleState();
  return task.finally(() => {
    taskCount -= 1;
    refreshIdleState();
  });
}
