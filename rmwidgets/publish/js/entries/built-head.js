// Inlined at the start of a built page's head.
import { normalizePagePath } from "../page-path.js";

const path = normalizePagePath(location.pathname);
// Not a redirect: a host that removes trailing slashes would redirect back.
if (path !== location.pathname)
  history.replaceState(history.state, "", path + location.search + location.hash);
