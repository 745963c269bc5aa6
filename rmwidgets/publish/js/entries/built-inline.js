// Inlined in a built page, so that it runs before anything is painted.
import { updatePrerenderClasses } from "../prerender-state.js";

updatePrerenderClasses();
document.body.dataset.root = new URL(document.body.dataset.root ?? "", location.href).pathname;
addEventListener("load", () => {
  // A browser that is too old to parse the site's script never runs it.
  if (!window.rmwidgetsHost) document.documentElement.classList.add("rm-cannot");
});
