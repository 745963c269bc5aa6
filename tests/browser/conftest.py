"""Fixtures of the browser tests. `docs/developing.md` describes the hosts that a test runs on."""

import shutil
from collections import defaultdict
from contextlib import ExitStack, closing
from pathlib import Path

import pytest
from playwright.sync_api import expect

from ..chromium import CHROMIUM, launch_chromium
from ..servers import FileServer, build_site, start_server
from .actions import wait_for_idle
from .relay import Relay
from .tabs import Tab

expect.set_options(timeout=20_000)
FIXTURE_BY_HOST = {"served": "server", "built": "built_site", "built_warm": "built_site"}


def pytest_generate_tests(metafunc):
    """The first host of a test's `hosts` marker runs by default, and the others under `other_hosts`."""
    if "open_page" in metafunc.fixturenames and (marker := metafunc.definition.get_closest_marker("hosts")):
        default_host, *other_hosts = marker.args
        repeats = [pytest.param(host, marks=pytest.mark.other_hosts) for host in other_hosts]
        metafunc.parametrize("host", [default_host, *repeats])


@pytest.hookimpl(tryfirst=True)  # xdist reads the groups in its own hook
def pytest_collection_modifyitems(items):
    """One worker builds the site while the other runs the Python tests. One starts the warm tabs."""
    ranks = {}
    for item in items:
        host = getattr(item, "callspec", None) and item.callspec.params.get("host")
        if host in ("built", "built_warm") and not item.get_closest_marker("other_hosts"):
            item.add_marker(pytest.mark.xdist_group(host))
        is_browser_test = item.path.parent == Path(__file__).parent
        ranks[item] = {"built": 0, "built_warm": 2}.get(host, 3) if is_browser_test else 1
    items.sort(key=ranks.get)


@pytest.fixture
def host():
    return "served"


@pytest.fixture(scope="session")
def browser():
    if not CHROMIUM:
        pytest.skip("Chromium is not on PATH")
    # A test's page is gone before optimizing all of Pyodide, or a garbage collection, pays off.
    wasm_flags = "--wasm-tiering-budget=200000000 --no-wasm-inlining --no-wasm-loop-unrolling"
    heap_flags = "--min-semi-space-size=32 --initial-old-space-size=512"
    with launch_chromium(f"--js-flags={wasm_flags} --wasm-lazy-validation {heap_flags}") as browser:
        yield browser


@pytest.fixture(scope="session")
def shared_server(browser):
    with start_server() as server:
        yield server


@pytest.fixture
def server(shared_server):
    """The shared `rmwidgets` server. A traceback in its log fails the test that caused it."""
    log_size = shared_server.log.stat().st_size
    yield shared_server
    assert "Traceback" not in shared_server.log.read_bytes()[log_size:].decode()


@pytest.fixture(scope="session")
def shared_relay(shared_server):
    with closing(Relay(shared_server.port)) as relay:
        yield relay


@pytest.fixture
def relay(server, shared_relay):
    yield shared_relay
    shared_relay.reconnect()


@pytest.fixture(scope="session")
def built_site(browser, tmp_path_factory):
    """The lessons as a built site, under a path prefix, on a static file server."""
    if not shutil.which("npm"):
        pytest.skip("Node.js is not on PATH")
    directory = tmp_path_factory.mktemp("web")
    result = build_site(directory / "our games" / "rules")
    assert not result.returncode, result.stderr
    with FileServer(directory) as file_server:
        file_server.url += "/our%20games/rules"
        yield file_server


@pytest.fixture
def enter_context():
    """Enter a context manager, such as a server, that must outlive the test's tabs."""
    with ExitStack() as stack:
        yield stack.enter_context


@pytest.fixture(scope="session")
def idle_tabs():
    """Tabs that earlier tests have used and reset, by host and device."""
    return defaultdict(list)


@pytest.fixture
def site_url(host, request):
    if "relay" in request.fixturenames and host == "served":
        return lambda: request.getfixturevalue("relay").url
    return lambda: request.getfixturevalue(FIXTURE_BY_HOST[host]).url


@pytest.fixture
def open_page(browser, host, site_url, idle_tabs, enter_context):
    """Open a URL, or a path of the test's host, as a new visitor.

    It waits for the JavaScript condition `ready`, or else until the page is idle. A path opens in a reused
    tab, unless `setup` or context options need a new one. A failure text on the page fails the test, and
    with `strict` so does a console error or a request to another host.
    """
    opened_tabs, shared_urls = [], []

    def open_page(url, phone=False, strict=True, ready=None, setup=None, **context_options):
        if url.startswith("/"):
            shared_urls.append(site_url())
            url = site_url() + url
        is_reusable = url.startswith(tuple(shared_urls)) and strict and not setup and not context_options
        pool = idle_tabs[host, phone] if is_reusable else None
        if host == "built_warm":
            context_options["service_workers"] = "block"  # the page never loads again
        tab = pool.pop() if pool else Tab(browser, phone, **context_options)
        if host == "built_warm" and tab.page.url == "about:blank":
            tab.context.add_init_script("window.isWarmTab = true")
        opened_tabs.append((tab, strict, pool))
        if setup:
            setup(tab.page)
        if tab.page.url == "about:blank":
            tab.page.goto(url, wait_until="commit")
        else:
            tab.page.evaluate("url => rmwidgetsHost.navigate(url)", url)
        tab.page.wait_for_function(ready) if ready else wait_for_idle(tab.page)
        return tab.page

    yield open_page
    errors = []
    for tab, strict, pool in opened_tabs:
        errors += tab.find_failure_texts() + (tab.errors if strict else [])
        if pool is None or errors or tab.page.is_closed():
            tab.context.close()
            continue
        tab.reset_built_page() if host == "built_warm" else tab.reset_state()
        pool.append(tab)
    assert not errors
