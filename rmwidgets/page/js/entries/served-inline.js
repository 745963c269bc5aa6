// Inlined in a served page, since it must notice when the other scripts do not arrive.
import { installWatchdog } from "../watchdog.js";

installWatchdog();
