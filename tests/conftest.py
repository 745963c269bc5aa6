import asyncio
import os

import pytest
from hypothesis import settings

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def reset_page(monkeypatch):
    """Each test gets a new page, which `page()` opens on first use."""
    monkeypatch.setattr("rmwidgets.page.page._page", None)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_setup(item):
    """Playwright leaves its event loop running in the main thread. Other tests must not see that loop.

    A panel would defer its long work to it, and `asyncio.run` would fail.
    """
    if "browser" in getattr(item, "fixturenames", ()):
        return (yield)
    playwright_loop = asyncio._get_running_loop()
    asyncio._set_running_loop(None)
    try:
        return (yield)
    finally:
        asyncio._set_running_loop(playwright_loop)


pytest_runtest_call = pytest_runtest_setup


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"CI allows no skip: {report.longrepr}"
    return report
