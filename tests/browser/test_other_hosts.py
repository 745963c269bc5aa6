"""The notebooks without the `rmwidgets` server: plain Voila, its server extension, and JupyterLab."""

import json
import re

import pytest
from playwright.sync_api import expect

from ..servers import JUPYTER_TOKEN, ROOT, fetch_url, start_isolated, start_jupyter, start_voila, wait_until
from .actions import enter_text, get_figure, wait_for_query

NOTEBOOKS = ROOT / "notebooks"
OFFLINE_LAB_OPTIONS = [
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
]


def open_front_page(open_page, url, query=""):
    page = open_page(
        f"{url}?{query}attack.ob=30&rules.attack_bonus=40", strict=False, ready="window.rmwidgetsHost"
    )
    expect(get_figure(page, "hit_chance")).to_have_text("40%")
    enter_text(page, "db", 20)
    wait_for_query(page, "attack.db=20")
    return page


def assert_next_lesson_works(page, notebooks_url):
    """It has the house rules, and lacks its `lab-only` cells."""
    page.get_by_role("link", name="Learn the rules").click()
    page.wait_for_url(f"{notebooks_url}/01-open-ended-roll.ipynb?*")
    expect(page.get_by_text("House rules are on: Attack bonus: 40.")).to_be_in_viewport()
    expect(page.get_by_role("button", name="House rules (1 changed)")).to_be_visible()
    cells = json.loads((NOTEBOOKS / "01-open-ended-roll.ipynb").read_bytes())["cells"]
    lab_only_text = "comes to −96"
    assert any(lab_only_text in str(cell) for cell in cells if "lab-only" in cell["metadata"].get("tags", []))
    assert lab_only_text not in page.inner_text("body")


def test_lessons_work_under_plain_voila(open_page, enter_context):
    url = enter_context(start_voila(NOTEBOOKS)).url + "/voila/render"
    assert_next_lesson_works(open_front_page(open_page, f"{url}/00-index.ipynb"), url)


@pytest.mark.other_hosts
def test_link_works_in_preheated_kernel(open_page, enter_context):
    server = enter_context(start_voila(NOTEBOOKS / "00-index.ipynb", "--preheat_kernel=True"))
    open_front_page(open_page, f"{server.url}/")


@pytest.mark.other_hosts
def test_lessons_work_under_server_extension(open_page, enter_context):
    options = [f"--ServerApp.root_dir={ROOT}", "--ServerApp.base_url=/user/ann/"]
    url = enter_context(start_jupyter("jupyter_server", *options)).url + "/user/ann/voila/render/notebooks"
    page = open_front_page(open_page, f"{url}/00-index.ipynb", f"token={JUPYTER_TOKEN}&")
    assert JUPYTER_TOKEN not in page.url
    assert_next_lesson_works(page, url)


@pytest.mark.other_hosts
def test_lesson_works_in_jupyterlab(open_page, enter_context, tmp_path):
    command = ["rmwidgets", "lab", tmp_path / "mine", "--expose-app-in-browser", *OFFLINE_LAB_OPTIONS]
    lab = enter_context(start_isolated(command))
    token = wait_until(lambda: re.search(r"token=(\w{20,})", lab.log.read_text()))[1]
    assert fetch_url(f"{lab.url}/api/contents")[0] == 403
    is_kernel_idle = (
        "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status == 'idle'"
    )
    url = f"{lab.url}/lab/tree/04-attacks.ipynb?token={token}"
    page = open_page(url, ready=is_kernel_idle, viewport={"width": 1300, "height": 5000})
    page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells').then(() => {})")
    panel = page.locator(".rm-attack")
    expect(get_figure(panel, "hit_chance")).to_have_text("50%")
    panel.locator(".rm-input-ob .noUi-handle").press("ArrowRight")
    expect(get_figure(panel, "hit_chance")).to_have_text("51%")
    enter_text(panel, "db", 1)
    expect(get_figure(panel, "hit_chance")).to_have_text("100%")
    assert "attack.ob" not in page.url
