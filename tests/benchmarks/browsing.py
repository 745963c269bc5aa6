"""Timing inside the browser, so that the driver's own delays do not count."""

import sys
import time
from statistics import median

from playwright.sync_api import TimeoutError as BrowserTimeout

# Notes when the answer first shows. If asked, it then nudges a slider, and notes when the answer changes.
WATCH = """(answer) => {
    const read = () => [...document.querySelectorAll(answer)].map((e) => e.src ?? e.innerHTML).join();
    let first, nudged;
    new MutationObserver(() => {
        const slider = document.querySelector(".noUi-handle");
        if (!window.shownAt && read()) (window.shownAt = performance.now()), (first = read());
        if (first && read() && read() != first) window.workedAt ??= performance.now();
        if (!first || !slider || nudged || !window.nudging) return;
        nudged = true;
        slider.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight", bubbles: true }));
    }).observe(document, { subtree: true, childList: true, attributes: true });
}"""

# One key press on a slider, until the answer has changed and the next frame has been drawn.
NUDGE = """([slider, answer, key]) => new Promise((done) => {
    const read = () => [...document.querySelectorAll(answer)].map((e) => e.src ?? e.innerHTML).join();
    const before = read(), start = performance.now();
    const watcher = new MutationObserver(async () => {
        if (!read() || read() == before || document.querySelector(".rm-stale, .rm-prompt")) return;
        watcher.disconnect();
        await document.querySelector(answer).decode?.();
        requestAnimationFrame(() => setTimeout(() => done(performance.now() - start)));
    });
    watcher.observe(document.body, { subtree: true, childList: true, attributes: true });
    setTimeout(() => done(null), 8000);
    document.querySelector(slider).dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
})"""


def open_page(context, url, selector, working=False):
    """The page, and the seconds until this element was on it, or until a slider had changed it."""
    page, moment = context.new_page(), "window.workedAt" if working else "window.shownAt"
    page.add_init_script(f"window.nudging = {int(working)}; ({WATCH})({selector!r})")
    time.sleep(0.5)  # a new tab is busy for a moment
    for _ in range(3):
        page.goto(url, wait_until="commit")
        try:
            return page, page.wait_for_function(moment, polling=250).json_value() / 1000
        except BrowserTimeout:  # plain Voila now and then never draws; that is not held against it
            print(f"{url} never showed {selector}; trying again.", file=sys.stderr)
    raise TimeoutError(url)


def leave(page):
    page.goto("about:blank")  # unlike closing the tab, this tells the server
    page.close()


def opening(browser, url, selector, visits=9):
    """Until a slider has worked. The median over first visits, each with an empty cache."""
    times = []
    for _ in range(visits):
        with browser.new_context() as context:
            page, seconds = open_page(context, url, selector, working=True)
            times.append(seconds)
            leave(page)
    return median(times)


def repaint(page, slider, answer, presses=30, key="ArrowRight"):
    """None if the slider leaves the answer as it was."""
    times = []
    for _ in range(presses):
        time.sleep(0.1)
        if (took := page.evaluate(NUDGE, [slider, answer, key])) is None:
            break
        times.append(took / 1000)
    return median(times) if times else None


def kilobytes(page):
    entries = "[...performance.getEntriesByType('navigation'), ...performance.getEntriesByType('resource')]"
    return page.evaluate(f"{entries}.reduce((sum, entry) => sum + entry.transferSize, 0)") / 1000
