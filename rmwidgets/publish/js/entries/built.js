// The script of a built site.
import { trackTask } from "../../../page/js/idle.js";
import { installPage } from "../../../page/js/page.js";
import { pageEntered } from "../../../page/js/signals.js";
import { hydratePage, installHydration } from "../hydration.js";
import { startKernel } from "../kernel.js";
import { installOfflineSupport } from "../offline.js";
import { installRouter } from "../router.js";
import { installUpdates } from "../updates.js";

/** @type {PromiseWithResolvers<void>} */
const workerReady = Promise.withResolvers();
const managerReady = startKernel(workerReady.resolve);
const startHydration = () => trackTask(hydratePage(managerReady));

installPage();
installHydration();
installRouter();
installOfflineSupport(Promise.all([managerReady, workerReady.promise]), installUpdates());
pageEntered.subscribe(startHydration);
startHydration();
