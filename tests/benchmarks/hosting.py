"""The kit's server against plain Voila serving the same chart by interact, matplotlib and icepool."""

import tempfile
import time
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path

import nbformat

from ..chromium import launch_chromium
from ..servers import fetch_url, start_server, start_voila, wait_until
from .browsing import kilobytes, leave, open_page, opening, repaint
from .timing import race, table

BASELINE = """
import icepool
import matplotlib.pyplot as plt
from ipywidgets import IntSlider, interact

HIGH = icepool.d100.explode(range(96, 101), depth=9)

@interact(ob=IntSlider(75, 0, 200), db=IntSlider(30, 0, 150), at=IntSlider(8, 1, 20))
def attack(ob, db, at):
    count = HIGH.map(lambda roll: max(0, 1 + (ob + roll - db + 50 - 101) // 20))
    damage = (count @ icepool.d10 - at).clip(min_outcome=0)
    shown = range(70)
    plt.bar(shown, [float(damage.probability(n)) for n in shown])
    plt.xlabel("Damage")
    plt.ylabel("Chance")
    plt.title(f"Average damage {float(damage.mean()):.2f}")
    plt.show()
"""
CROWD, SOAK = 30, 300
PATIENCE = 90  # seconds, for a crowd


def _measure(browser, server, url, figure, answer):
    time.sleep(3)
    idle = server.measure_megabytes()
    with browser.new_context() as context:
        page, _ = open_page(context, url, figure)
        found = {"repaint": repaint(page, ".noUi-handle", answer), "first": kilobytes(page)}
        leave(page)
        page, _ = open_page(context, url, figure)
        found["second"] = kilobytes(page)
        leave(page)
    found["opening"] = opening(browser, url, answer)
    return found | {"idle": idle}


def _crowd(start, route):
    """On a fresh server that has answered once. None if a request is never finished."""
    with ThreadPoolExecutor(CROWD) as pool, start() as server:
        fetch_url(url := server.url + route)
        time.sleep(3)
        before, held, begun = len(server.list_kernels()), server.measure_megabytes(), time.perf_counter()
        done, waiting = wait([pool.submit(fetch_url, url) for _ in range(CROWD)], PATIENCE)
        took = time.perf_counter() - begun
        if waiting or any(each.exception() or "widget-view" not in each.result()[1] for each in done):
            return None
        assert len(server.list_kernels()) == before + CROWD
        return {"crowd": took, "memory": (server.measure_megabytes() - held) / CROWD}


def _soak(browser):
    """A third of the visits leave properly, a third just vanish, and a third never open the page."""
    with start_server() as server, browser.new_context() as context:
        url, marks = f"{server.url}/calc/attack", []
        for visits in (range(6), range(SOAK)):
            for visit in visits:
                if visit % 3 == 2:
                    assert fetch_url(url)[0] == 200
                    continue
                page = context.new_page()
                page.goto(url)
                page.wait_for_selector("[data-figure]")
                leave(page) if visit % 3 else page.close()
            wait_until(lambda: not server.list_kernels(), 120)
            marks.append(
                (
                    len(server.list_kernels()),
                    f"{server.measure_megabytes():.0f} MB",
                    server.list_processes()[0].num_fds(),
                )
            )
    return table(
        f"A soak of {SOAK} visits",
        ["", "Kernels", "Memory (PSS)", "Open files"],
        [("Before", *marks[0]), ("After", *marks[1])],
    )


def report(soak=True):
    with tempfile.TemporaryDirectory() as folder, launch_chromium() as browser:
        path = Path(folder, "baseline.ipynb")
        spec = {"kernelspec": {"name": "python3", "language": "python", "display_name": "Python"}}
        nbformat.write(
            nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(BASELINE)], metadata=spec), path
        )
        with start_voila(path) as server:
            theirs = _measure(browser, server, server.url, ".jp-RenderedImage img", ".jp-RenderedImage img")
        theirs |= next(filter(None, (_crowd(lambda: start_voila(path), "") for _ in range(4))))
        with start_server() as server:
            ours = _measure(browser, server, f"{server.url}/calc/attack", "[data-figure]", ".rm-chart")
        ours |= _crowd(start_server, "/calc/attack")
        with start_server() as server:
            lesson = opening(browser, f"{server.url}/what-if", ".rm-attack .rm-reply")

        def share(what, key, unit, goal):
            return (
                what,
                f"{ours[key]:,.0f} {unit}",
                f"{theirs[key]:,.0f} {unit}",
                f"{ours[key] / theirs[key]:.2f} of it",
                goal,
            )

        rows = [
            race("Slider to repaint", ours["repaint"], theirs["repaint"], "3x"),
            race(f"{CROWD} requests at once", ours["crowd"], theirs["crowd"], "10x"),
            race("Opening, to a slider that works", ours["opening"], theirs["opening"], "3x"),
            race("The same, in the longest lesson", lesson, theirs["opening"], "3x"),
            share("Memory per visitor (PSS)", "memory", "MB", "0.6"),
            share("Idle memory (PSS)", "idle", "MB", ""),
            share("First visit", "first", "kB", "0.33"),
            share("Second visit", "second", "kB", ""),
        ]
        served = table(
            "Serving the attack calculator", ["Measure", "The kit", "Plain Voila", "Ratio", "Goal"], rows
        )
        return f"{served}\n\n{_soak(browser)}" if soak else served
