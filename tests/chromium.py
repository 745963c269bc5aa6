"""Chromium, for the tests and the benchmark."""

import shutil
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

# The headless shell comes first: it has no browser UI, so it opens a page in half the CPU time.
EXECUTABLE_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
CHROMIUM = next(filter(None, map(shutil.which, EXECUTABLE_NAMES)), None)
# Set by `page/js/idle.js` once every output is rendered and Python has answered every message.
IS_IDLE = "document.documentElement?.dataset.rmState === 'idle'"


@contextmanager
def launch_chromium(*arguments):
    with sync_playwright() as playwright:
        # No name resolves, so a request to another host fails at once and never leaves the machine.
        resolver_rules = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=[resolver_rules, *arguments])
        yield browser
        browser.close()
