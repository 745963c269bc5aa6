"""Every page in the browser, with the scripts already in its cache, and the command's start."""

import time

import rmwidgets as rm
from rmwidgets.site.pages import route_of

from ..chromium import IS_IDLE, launch_chromium
from ..limits import at_limits
from ..servers import ROOT, fetch_url, start_server
from .browsing import leave, open_page, repaint
from .timing import shown, table


def _visit(context, url, key="ArrowRight"):
    panels = fetch_url(url)[1].count('class="output live"')
    page, seconds = open_page(context, url, ".rm-panel" if panels else "footer")
    page.wait_for_function(IS_IDLE, timeout=120_000)
    page.wait_for_selector(".rm-stale", state="detached", timeout=120_000)
    moved = page.locator(".noUi-handle").count() and repaint(page, ".noUi-handle", ".rm-output", 3, key)
    leave(page)
    return shown(seconds), shown(moved) if moved else "–"


def report():
    start = time.perf_counter()
    with start_server() as server:
        fetch_url(f"{server.url}/")
        started = time.perf_counter() - start
        with launch_chromium() as browser, browser.new_context() as context:
            _visit(context, server.url)
            routes = [route_of(path.name) for path in sorted((ROOT / "notebooks").glob("*.ipynb"))]
            lessons = [(f"/{route}", *_visit(context, f"{server.url}/{route}")) for route in routes]
            calculators = [
                (
                    f"`{name}`",
                    *_visit(context, server.url + each().link),
                    *_visit(context, server.url + each(**at_limits(name)).link, "ArrowLeft"),
                )
                for name, each in rm.CALCULATORS.items()
            ]
    columns = ["Calculator", "Usual: opens", "Slider to repaint", "Limits: opens", "Slider to repaint"]
    return "\n\n".join(
        [
            table("Calculators in the browser", columns, calculators),
            table(
                "Notebooks in the browser",
                ["Page", "Opens, to its first panel", "Slider to repaint"],
                lessons,
            ),
            f"From running `rmwidgets` to its first whole front page: {shown(started)}.",
        ]
    )
