import assert from "node:assert/strict";
import { test } from "node:test";
import * as query from "../../rmwidgets/page/js/query.js";
import { createSharedUrl } from "../../rmwidgets/page/js/share.js";
import { UrlState } from "../../rmwidgets/page/js/url-state.js";
import { getRoute } from "../../rmwidgets/publish/js/asset-cache.js";
import { normalizePagePath } from "../../rmwidgets/publish/js/page-path.js";
import { setGlobals } from "./fakes.js";

test("a query splits into rules and values, without tracking parameters", () => {
  const text = "?ob=75&rules.attack_bonus=40&utm_source=chat&token=secret";
  assert.equal(query.extractRules(text), "?rules.attack_bonus=40");
  assert.equal(query.removeRules(text), "?ob=75");
  assert.equal(query.replaceRules(text, "?rules.method=tiered"), "?ob=75&rules.method=tiered");
  assert.equal(query.replaceRules("?rules.method=tiered", ""), "");
});

test("a link inherits the page's rules, except those that it sets", () => {
  assert.equal(query.inheritRules("?rules.a=1", "?ob=5&rules.a=2&rules.b=3"), "?rules.a=1&rules.b=3");
  assert.equal(query.inheritRules("?x=a%20b", "?ob=5"), "?x=a%20b");
});

for (const [search, navigationType, isOutdated, expected] of [
  ["", "navigate", false, true],
  ["?utm_source=chat", "navigate", false, true],
  ["?ob=90", "navigate", true, false],
  ["?ob=90", "reload", false, false],
  ["?ob=90", "back_forward", false, true],
  ["?rules.a=1", "back_forward", false, false],
  ["?rules.a=1", "back_forward", true, true],
]) {
  test(`usesTabRules("${search}", ${navigationType}, ${isOutdated}) is ${expected}`, () => {
    assert.equal(query.usesTabRules(search, navigationType, isOutdated), expected);
  });
}

test("a built page's route ignores the prefix, a trailing slash and index.html", () => {
  const rootUrl = "http://127.0.0.1/our%20games/";
  const paths = ["", "index.html", "calc/attack", "calc/attack/", "calc/attack/index.html", "my%20page/"];
  assert.deepEqual(
    paths.map((path) => getRoute(new URL(path, rootUrl), rootUrl)),
    ["", "", "calc/attack", "calc/attack", "calc/attack", "my page"],
  );
});

test("inheriting a rule does not escape what Python has left unescaped", () => {
  const linkQuery = "?fighters=a,b:c~d+e%0A%252C";
  assert.equal(query.inheritRules(linkQuery, "?rules.a=1"), `${linkQuery}&rules.a=1`);
});

test("a link with its own base inherits no rule, and the host's base is no house rule", () => {
  setGlobals({ document: { body: { dataset: { rulebook: "stuns=off" } } } });
  assert.equal(query.inheritRules("?rules.base=standard", "?rules.a=1"), "?rules.base=standard");
  assert.equal(query.extractRules("?rules.base=stuns%3Doff"), "");
  assert.equal(query.extractRules("?rules.base=standard"), "?rules.base=standard");
});

for (const [dataset, isBuilt, path, expected] of [
  [{}, false, "/calc/attack?ob=9", "http://127.0.0.1:88/calc/attack?ob=9&rules.base=standard"],
  [
    { rulebook: "stuns=off" },
    true,
    "/calc/attack",
    "http://127.0.0.1:88/calc/attack/?rules.base=stuns%3Doff",
  ],
  [
    { shareHost: "192.0.2.7", rulebook: "stuns=off" },
    false,
    "/?rules.base=standard",
    "http://192.0.2.7:88/?rules.base=standard",
  ],
]) {
  test(`${path} is shared as ${expected}`, () => {
    setGlobals({ document: { body: { dataset }, querySelector: () => isBuilt } });
    assert.equal(createSharedUrl(`http://127.0.0.1:88${path}`), expected);
  });
}

test("a built page's path gets a trailing slash, unless it names index.html", () => {
  assert.deepEqual(["/", "/site", "/a/b", "/a/", "/a/index", "/a/index.html"].map(normalizePagePath), [
    "/",
    "/site/",
    "/a/b/",
    "/a/",
    "/a/",
    "/a/index.html",
  ]);
});

function enterPage(context, dataset = { voila: "voila" }) {
  context.mock.timers.enable({ apis: ["setTimeout"] });
  const location = new URL("http://127.0.0.1/attacks?ob=1#armor");
  const replaceState = context.mock.fn((state, _, url) => {
    history.state = state;
    location.href = new URL(url, location).href;
  });
  setGlobals({ location, history: { state: null, replaceState }, document: { body: { dataset } } });
  const urlState = new UrlState();
  urlState.enterPage("navigate", true);
  return urlState;
}

test("the first query is written at once, and the last one after the throttle interval", (context) => {
  const urlState = enterPage(context);
  for (const ob of [2, 3, 4]) urlState.setQuery(`?ob=${ob}`);
  assert.equal(location.search, "?ob=2");
  context.mock.timers.tick(320);
  assert.equal(location.href, "http://127.0.0.1/attacks?ob=4#armor");
  assert.deepEqual(history.state, { chosen: 0, shared: true, hasHostBase: false });
});

test("a 30 second drag stays within Safari's 100 history changes", (context) => {
  const urlState = enterPage(context);
  for (let step = 0; step < 3000; step++) {
    urlState.setQuery(`?ob=${step}`);
    context.mock.timers.tick(10);
  }
  assert.equal(history.replaceState.mock.callCount(), Math.ceil(30_000 / 320));
});

test("a throttled query is not written into another history entry", (context) => {
  const urlState = enterPage(context);
  urlState.setQuery("?ob=2");
  urlState.setQuery("?ob=3");
  location.href = "http://127.0.0.1/wounds";
  context.mock.timers.tick(320);
  assert.equal(location.href, "http://127.0.0.1/wounds");
});

test("the URL names a host's own rulebook, and a reload follows the host's new one", (context) => {
  const dataset = { voila: "voila", rulebook: "attack_bonus=25" };
  const urlState = enterPage(context, dataset);
  urlState.setQuery("?ob=2");
  assert.equal(location.search, "?ob=2&rules.base=attack_bonus%3D25");
  dataset.rulebook = "standard";
  urlState.enterPage("reload", true);
  assert.equal(urlState.query, "?ob=2");
  history.state = null; // the same URL, in the receiver's browser
  urlState.enterPage("navigate", true);
  assert.equal(urlState.query, "?ob=2&rules.base=attack_bonus%3D25");
});

test("JupyterLab's URL is never written", (context) => {
  enterPage(context, {}).setQuery("?ob=2");
  assert.equal(location.search, "?ob=1");
});
