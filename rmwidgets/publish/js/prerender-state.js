// Classes that hide prerendered figures which may be for other values than the reader's. See `still.css`.
import { listKeys } from "../../page/js/local-store.js";
import { extractRules, removeRules } from "../../page/js/query.js";
import { readTabValue } from "../../page/js/tab-storage.js";

export function updatePrerenderClasses() {
  const { classList } = document.documentElement;
  classList.add("rm-scripted");
  classList.toggle("rm-other-values", Boolean(removeRules(location.search) || extractRules(location.search)));
  classList.toggle("rm-other-rules", Boolean(extractRules(location.search) || readTabValue("rules")?.query));
  classList.toggle("rm-has-kept", Boolean(listKeys()?.length || readTabValue("values")));
}
