"""Browser tabs that record their errors, and can be reset for the next test."""

from .actions import wait_for_idle

PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True}
LOCAL_URL_PREFIXES = ("http://127.0.0.1:", "blob:", "data:")
FAILURE_TEXTS = ("Traceback", "could not be made", "could not work", "Error displaying")
INIT_SCRIPT = """
// Each press comes a second after the last, so none is a double tap unless a test sets the interval.
window.rmwidgetsClock = ((time) => () => (time += window.pressIntervalMs ?? 1000))(0);
window.holdWorkerMessages = () => {
    const [send, heldCalls] = [Worker.prototype.postMessage, []];
    Worker.prototype.postMessage = function (message) { heldCalls.push(() => send.call(this, message)) };
    window.releaseWorkerMessages = () => {
        Worker.prototype.postMessage = send;
        for (const call of heldCalls.splice(0)) call();
    };
};
window.printedTexts = [];
window.print = () => printedTexts.push(document.querySelector(".rm-printable").innerText);
"""
CLEAR_STORAGE = "localStorage.clear(); sessionStorage.clear()"


class Tab:
    """A page in a browser context of its own, so a separate visitor."""

    def __init__(self, browser, phone=False, **context_options):
        self.context = browser.new_context(**(PHONE if phone else {}), **context_options)
        self.context.add_init_script(INIT_SCRIPT)
        self.page = self.context.new_page()
        self._session = self.context.new_cdp_session(self.page)
        self.errors = []  # console errors, uncaught exceptions, and requests to other hosts
        self.page.on("console", lambda message: message.type == "error" and self.errors.append(message.text))
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on(
            "request",
            lambda request: request.url.startswith(LOCAL_URL_PREFIXES) or self.errors.append(request.url),
        )

    def find_failure_texts(self):
        text = "" if self.page.is_closed() else self.page.evaluate("document.body?.innerText ?? ''")
        return [failure for failure in FAILURE_TEXTS if failure in text]

    def reset_state(self):
        """Leave the page, with no stored data or history. The browser's caches stay warm."""
        for page in self.context.pages:
            if page is not self.page:
                page.close()
        # The page would save its drafts as it unloads.
        self.page.evaluate(f"Storage.prototype.setItem = () => {{}}; {CLEAR_STORAGE}")
        self.page.goto("about:blank")
        self._session.send("Page.resetNavigationHistory")
        self.errors.clear()

    def reset_built_page(self):
        """Like `reset_state`, but a built site's Python keeps running."""
        # Without this key, the page would take storage to be blocked, and keep its rules in memory.
        clear_rules = """sessionStorage["rmwidgets:rules"] = '{"query": "", "words": "", "chosen": 0}'"""
        self.page.evaluate(f"{clear_rules}; rmwidgetsHost.navigate(document.body.dataset.root + 'calc')")
        wait_for_idle(self.page)  # so that no late answer writes to storage after it is cleared
        self.page.evaluate(f"{CLEAR_STORAGE}; {clear_rules}; printedTexts.length = 0")
