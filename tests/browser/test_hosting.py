"""The `rmwidgets` server: its options, and the isolation of its visitors."""

import re
import shutil

import nbformat
import pytest
from playwright.sync_api import expect

import rmwidgets as rm

from ..servers import (
    ROOT,
    can_render_page,
    fetch_url,
    reserve_port,
    start_process,
    start_server,
    wait_until,
)
from .actions import (
    KERNEL_ID,
    enter_text,
    get_figure,
    press_button,
    wait_for_query,
)

NGINX = shutil.which("nginx")


def test_only_connected_browsers_count_toward_max_visitors(open_page, enter_context):
    server = enter_context(start_server("--max-visitors", 2))
    url = f"{server.url}/calc/attack"
    first = open_page(url)
    assert {fetch_url(f"{server.url}/calc/game_time")[0] for _ in range(13)} == {200}
    wait_until(lambda: len(server.list_kernels()) <= 11)
    second = open_page(url)
    status, text, _ = fetch_url(url)
    assert status == 503 and "busy" in text
    enter_text(first, "ob", 30)
    expect(get_figure(first, "hit_chance")).to_have_text("50%")
    kernel_count = len(server.list_kernels())
    second.close()
    wait_until(lambda: len(server.list_kernels()) == kernel_count - 1)
    assert can_render_page(server)


def test_visitors_get_different_seeds(open_page):
    pages = [open_page("/calc/open_ended_roll") for _ in range(2)]
    for page in pages:
        press_button(page, "Roll")
        wait_for_query(page, "seed=")
    assert pages[0].url != pages[1].url


def test_visitor_cannot_execute_code(open_page, tmp_path):
    page, proof = open_page("/calc/attack"), tmp_path / "ran"
    send = (
        "async code => { const k = jupyterapp.widgetManager.kernel; k.requestExecute({code}); await "
        "k.requestKernelInfo() }"
    )
    page.evaluate(send, f"open({str(proof)!r}, 'w')")
    enter_text(page, "ob", 30)
    expect(get_figure(page, "hit_chance")).to_have_text("50%")
    assert not proof.exists()


def test_visitor_cannot_access_another_kernel(open_page):
    own, other = open_page("/calc/attack"), open_page("/calc/attack", strict=False)
    attempt = """async kernel => [
        (await fetch(`/api/kernels/${kernel}`)).status,
        await new Promise(done => Object.assign(new WebSocket(`ws://${location.host}/api/kernels/${kernel}/channels`),
            {onopen: () => done("open"), onerror: () => done("refused")})),
    ]"""
    assert other.evaluate(attempt, other.evaluate(KERNEL_ID)) == [200, "open"]
    assert other.evaluate(attempt, own.evaluate(KERNEL_ID)) == [404, "refused"]
    other.evaluate(
        "kernel => fetch(`/voila/api/shutdown/${kernel}`, {method: 'POST'})", own.evaluate(KERNEL_ID)
    )
    enter_text(own, "ob", 30)
    expect(get_figure(own, "hit_chance")).to_have_text("50%")


def test_host_rulebook_applies_on_standard_kernels_and_in_shared_links(open_page, enter_context, tmp_path):
    rm.write_rulebook(rm.Rulebook(attack_bonus=25), tmp_path / "Friday <night>.txt")
    server = enter_context(start_server("--rulebook", tmp_path / "Friday <night>.txt", "--no-fork"))
    page = open_page(f"{server.url}/")
    expect(page.locator("header")).to_contain_text("Friday <night>")
    expect(get_figure(page, "hit_chance")).to_have_text("70%")
    assert "ipykernel_launcher" in server.list_kernels()[0].cmdline()
    page.get_by_role("button", name="Share").first.click()
    shared_url = page.get_by_label("The link").input_value()
    page = open_page(shared_url.removeprefix(server.url))  # on a host with the standard rules
    expect(get_figure(page, "hit_chance")).to_have_text("70%")
    expect(page.locator(".rm-notice")).to_contain_text("Attack bonus: 25")


@pytest.mark.skipif(not NGINX, reason="nginx is not on PATH")
def test_documented_nginx_config_works(open_page, enter_context, tmp_path):
    recipe = re.search(r"```nginx\n(.*?)```", (ROOT / "docs" / "hosting.md").read_text(), re.DOTALL)[1]
    server = enter_context(start_server("--base-url", "/rules/"))
    port = enter_context(reserve_port())
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {tmp_path};" for kind in kinds)
    site = f"server {{ listen 127.0.0.1:{port}; {recipe.replace('8866', str(server.port))} }}"
    (tmp_path / "conf").write_text(
        f"daemon off; pid {tmp_path}/pid; events {{}} http {{ access_log off; {scratch} {site} }}"
    )
    proxy = enter_context(start_process([NGINX, "-e", "stderr", "-c", str(tmp_path / "conf")], port))
    page = open_page(f"{proxy.url}/rules/")
    enter_text(page, "ob", 30)
    expect(get_figure(page, "hit_chance")).to_have_text("50%")
    page.get_by_role("link", name="Open alone").click()
    expect(page).to_have_url(f"{proxy.url}/rules/calc/attack?ob=30")
    expect(get_figure(page, "hit_chance")).to_have_text("50%")


def test_custom_notebooks_work_and_hide_errors(open_page, enter_context, tmp_path):
    cells = [
        "import rmwidgets as rm\n@rm.calculator\ndef edge(ob=75, db=30):\n    return ob - db\nedge.widget()",
        "import ipywidgets\n_ = ipywidgets.interact(lambda ob: print('Twice is', 2 * ob), ob=rm.ob_slider())",
        "rm.maneuver()",
        "import warnings\n@ipywidgets.interact(n=(0, 2))\ndef divide(n=0):\n"
        "    warnings.warn(f'secret {n}')\n    print('Quotient', 6 // (n % 2))  # secret",
    ]
    shutil.copy(ROOT / "docs" / "screenshot.png", tmp_path / "my map.png")
    prose = '# My edge\n\n![A map](my%20map.png) <img src="./my map.png" alt="Again">'
    notebook = nbformat.v4.new_notebook(
        cells=[nbformat.v4.new_markdown_cell(prose), *map(nbformat.v4.new_code_cell, cells)]
    )
    nbformat.write(notebook, tmp_path / "my edge.ipynb")
    server = enter_context(start_server(tmp_path))
    page = open_page(f"{server.url}/")
    page.locator("main").get_by_role("link", name="My edge").click()
    enter_text(page, "ob", 100)
    assert page.evaluate("[...document.querySelectorAll('main img')].map(e => e.naturalWidth > 0)") == [
        True,
        True,
    ]
    expect(get_figure(page, "edge")).to_have_text("70")
    expect(get_figure(page, "chance")).to_have_text("45%")
    page.locator(".rm-bare .widget-readout").fill("280")
    page.keyboard.press("Enter")
    expect(page.locator("main")).to_contain_text("Twice is 560")
    failing_widget = page.locator(".widget-interact").last
    for expected in ("This could not be worked out.", "Quotient 6", "This could not be worked out."):
        expect(failing_widget.locator(".widget-output")).to_have_text(expected)
        failing_widget.locator(".noUi-handle").press("ArrowRight")
    assert "secret" not in page.content() and server.log.read_text().count("ZeroDivisionError") >= 2
