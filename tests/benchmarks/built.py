"""A built site, against a bare page that only starts Pyodide and imports NumPy from its stock wheel."""

import shutil
import tempfile
import time
from pathlib import Path
from statistics import median

from rmwidgets.publish import fetching

from ..chromium import IS_IDLE, launch_chromium
from ..servers import FileServer, build_site, start_server
from .browsing import open_page, repaint
from .timing import table

VISITS = 7
BARE = """<!doctype html><script type="module">
import { loadPyodide } from "./pyodide/pyodide.mjs";
const python = await loadPyodide({ packages: [new URL("WHEEL", location).href] });
python.runPython("import numpy");
document.body.append(Object.assign(document.createElement("p"), { id: "done", textContent: "done" }));
</script><body>"""
# Follows a link, and times it until a key press on the new page's first slider has changed its answer.
TURN = """(link) => new Promise((done) => {
    const old = document.querySelector("main"), start = performance.now();
    const read = () => [...document.querySelectorAll(".live .rm-output")].map((e) => e.innerHTML).join();
    let first;
    new MutationObserver(() => {
        const slider = document.querySelector(".noUi-handle");
        if (old.isConnected || !slider || !slider.offsetParent) return;
        if (first) return read() != first && done((performance.now() - start) / 1000);
        first = read();
        slider.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight", bubbles: true }));
    }).observe(document.body, { subtree: true, childList: true, attributes: true });
    rmwidgetsHost.navigate(document.body.dataset.root + link);
})"""
ONWARD = ("maneuvers", "attacks", "parrying", "what-if", "calc/resistance", "shooting", "wounds")


def _bare_page(folder):
    fetching.pyodide(folder / "pyodide")
    wheel = fetching.fetch_wheels(fetching.pinned())["numpy"]
    shutil.copy(wheel, folder)
    (folder / "index.html").write_text(BARE.replace("WHEEL", wheel.name))


def _first_visit(browser, url, selector, working=False):
    with browser.new_context() as context:
        return open_page(context, url, selector, working)[1]


def _repaint(context, url):
    page, _ = open_page(context, url, ".live .rm-chart")
    time.sleep(3)
    return page, repaint(page, ".noUi-handle", ".rm-chart")


def report():
    with tempfile.TemporaryDirectory() as scratch, FileServer(scratch) as files, launch_chromium() as browser:
        assert not build_site(Path(scratch, "site")).returncode
        _bare_page(Path(scratch, "bare"))
        site, times = f"{files.url}/site/", []
        for _ in range(VISITS):  # in turns, so that both meet the same machine
            bare = _first_visit(browser, f"{files.url}/bare/", "#done")
            live = _first_visit(browser, site, ".live .rm-chart", working=True)
            times.append((bare, live, _first_visit(browser, site, "[data-figure]")))
        bare, live, figure = map(median, zip(*times, strict=True))
        with browser.new_context() as context:
            files.responses.clear()
            page, own = _repaint(context, site)
            page.wait_for_selector(".rm-kept-offline")
            first = sum(size for _, size in files.responses)
            turns = []
            for link in ONWARD:
                turns.append(page.evaluate(TURN, link))
                page.wait_for_function(IS_IDLE)
            page.close()
            files.responses.clear()
            again = open_page(context, site, ".live .rm-chart", working=True)[1]
            time.sleep(3)
            second = sum(size for _, size in files.responses)
        with start_server() as server, browser.new_context() as context:
            served = _repaint(context, server.url)[1]
    rows = [
        ("First figure", f"{figure:.2f} s", "", "1 s"),
        (
            "Front page, to a slider that works",
            f"{live:.2f} s",
            f"{live / bare:.2f}x the bare page's {bare:.2f} s",
            "1.25x",
        ),
        ("The same, on a second visit", f"{again:.2f} s", "", ""),
        ("Next page: median, and worst", f"{median(turns):.2f} s, {max(turns):.2f} s", "", "1 s"),
        (
            "Slider to repaint",
            f"{1000 * own:.0f} ms",
            f"{own / served:.2f}x the server's {1000 * served:.0f} ms",
            "1x",
        ),
        ("First visit, with all that is kept", f"{first / 1e6:.2f} MB", "", "11 MB"),
        ("Second visit", f"{second:,} bytes", "", "The check for a new build"),
    ]
    return table("A built site", ["Measure", "The kit", "Against", "Goal"], rows)
