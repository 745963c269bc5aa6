// Attributes that ipywidgets cannot set: for screen readers, and for on-screen keyboards.
import { queryAll } from "./dom.js";
import { domChanged } from "./signals.js";

/** @type {Record<string, (element: HTMLElement) => Record<string, unknown>>} */
const ATTRIBUTES_BY_SELECTOR = {
  ".rm-slider .noUi-handle": (handle) => ({
    "aria-label": handle.closest(".rm-slider")?.querySelector("label")?.textContent,
  }),
  ".rm-fold-button": (button) => ({ "aria-expanded": button.matches(".rm-open > *") }),
  ".rm-tabs button": (button) => ({ "aria-pressed": button.matches(".mod-active") }),
  ".rm-live": () => ({ "aria-live": "polite" }),
  ".rm-digits input": () => ({ inputmode: "numeric" }),
  ".rm-formula textarea": () => ({
    autocapitalize: "off",
    autocorrect: "off",
    spellcheck: false,
    enterkeyhint: "done",
  }),
  ".rm .widget-text input": () => ({ autocomplete: "off" }),
};

function updateAttributes() {
  for (const [selector, getAttributes] of Object.entries(ATTRIBUTES_BY_SELECTOR)) {
    for (const element of queryAll(selector)) {
      for (const [name, value] of Object.entries(getAttributes(element))) {
        if (element.getAttribute(name) !== String(value)) element.setAttribute(name, String(value));
      }
    }
  }
}

export function installAccessibility() {
  domChanged.subscribe(updateAttributes);
}
