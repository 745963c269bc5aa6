"""What a running server responds. The tests share two server processes."""

import os
import re
import resource
from contextlib import suppress
from dataclasses import replace
from urllib.parse import unquote

import nbformat
import psutil
import pytest

from rmwidgets.rules.rulebook import Rulebook
from rmwidgets.serve.options import Options
from rmwidgets.serve.port import bind_port
from rmwidgets.site.pages import Site
from rmwidgets.terms.errors import InputError

from ..servers import ROOT, can_render_page, fetch_url, is_alive, limit_open_files, start_server, wait_until

pytestmark = pytest.mark.xdist_group("shared-servers")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """The lessons, on a system with a wrong MIME type for CSS and a low soft limit on open files."""
    directory = tmp_path_factory.mktemp("site")
    (directory / "sitecustomize.py").write_text("import mimetypes; mimetypes.add_type('text/plain', '.css')")
    environment = os.environ | {"PYTHONPATH": str(directory)}
    with start_server(env=environment, preexec_fn=limit_open_files(256, 4096)) as server:
        yield server


@pytest.fixture(scope="module")
def custom_server(tmp_path_factory):
    """A user's notebooks, on a system with a low hard limit on open files."""
    parent = tmp_path_factory.mktemp("custom")
    (parent / "pages" / "art").mkdir(parents=True)
    for name in ("pages/art/map.svg", "pages/private.png", "outside.png"):
        (parent / name).write_text("<svg/>")
    cells = [
        nbformat.v4.new_markdown_cell("![](art/map.svg) ![](../outside.png) ![](missing.png)"),
        nbformat.v4.new_code_cell("secret = 1 / 0"),
        nbformat.v4.new_code_cell("print('<b>after</b>')"),
    ]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), parent / "pages" / "index.ipynb")
    with start_server(parent / "pages", preexec_fn=limit_open_files(256, 256)) as server:
        yield server


def list_listening_addresses(processes):
    connections = []
    for process in processes:
        with suppress(psutil.NoSuchProcess):  # the kernel of an earlier test can expire
            connections += process.net_connections("inet")
    return [connection.laddr.ip for connection in connections if connection.status == psutil.CONN_LISTEN]


def test_server_and_kernels_listen_on_loopback_only(server):
    assert can_render_page(server)
    server_process = server.list_processes()[0]
    assert list_listening_addresses([server_process, *server_process.children()]) == ["127.0.0.1"]
    assert set(list_listening_addresses(server.list_kernels())) <= {"127.0.0.1"}


def test_page_contains_no_code_and_its_scripts_are_cached(server):
    status, page, _ = fetch_url(f"{server.url}/what-if")
    assert status == 200
    assert not [code for code in ("import rmwidgets", "def volley", ".widget(") if code in page]
    script = re.search(r'src="([^"]+voila\.js)"', page)[1]
    headers = fetch_url(server.url + script, headers={"Accept-Encoding": "gzip"})[2]
    assert "immutable" in headers["Cache-Control"] and headers["Content-Encoding"] == "gzip"


@pytest.mark.parametrize(
    "path",
    [
        "/00-index.ipynb",
        "/../pyproject.toml",
        "/assets/x/kit/../../page.py",
        "/assets/x/%2e%2e/%2e%2e/pyproject.toml",
        "/voila/files/00-index.ipynb",
        "/voila/api/contents/",
        "/api/kernels",
        "/calc/<b>bold</b>",
    ],
)
def test_only_pages_are_served(server, path):
    status, text, _ = fetch_url(server.url + path)
    assert status == 404 and "<b>bold" not in text and "Traceback" not in text


def test_links_between_pages_resolve(server):
    rulings = fetch_url(f"{server.url}/rulings")[1]
    for path in (ROOT / "notebooks").glob("*.ipynb"):
        for target, anchor in re.findall(r"\]\(([^)#]+)#?([^)]*)\)", path.read_text(encoding="utf-8")):
            assert (path.parent / target).exists(), (path.name, target)
            assert not anchor or f'id="{anchor}"' in rulings, (path.name, anchor)
    index_pages = fetch_url(f"{server.url}/")[1] + fetch_url(f"{server.url}/calc")[1]
    for link in set(re.findall(r'<a [^>]*href="(/[^"#]*)', index_pages)):
        assert fetch_url(server.url + unquote(link), method="HEAD")[0] == 200, link


def test_busy_port_is_reused_only_with_the_same_settings(server):
    options = Options(port=server.port)
    site = Site(options.folder, options.base_url)
    assert bind_port(options, site) is None
    with pytest.raises(InputError, match=r"in use by an rmwidgets server that differs in: --rulebook\."):
        bind_port(replace(options, base_rules=Rulebook(stuns=False)), site)


def test_css_content_type_ignores_the_system_mime_table(server):
    assert fetch_url(f"{server.url}/assets/x/kit.css")[2]["Content-Type"] == "text/css"


def test_pages_render_after_the_fork_server_is_killed(server):
    assert can_render_page(server)
    [fork_server] = server.list_processes()[0].children()
    fork_server.kill()
    wait_until(lambda: not is_alive(fork_server))
    assert can_render_page(server)


def test_low_soft_limit_on_open_files_is_raised(server):
    """test_server_process.py shows that 60 sessions fit in 1,024 files."""
    assert can_render_page(server)
    soft_limit, _ = resource.prlimit(server.process.pid, resource.RLIMIT_NOFILE)
    assert soft_limit >= 1024 and "limit on open files" not in server.log.read_text()


def test_low_hard_limit_on_open_files_is_reported(custom_server):
    assert can_render_page(custom_server) and "room for 11 visitors" in custom_server.log.read_text()


def test_only_images_that_a_notebook_references_are_served(custom_server):
    status, _, headers = fetch_url(f"{custom_server.url}/art/map.svg")
    assert (status, headers["Content-Type"]) == (200, "image/svg+xml")
    other_paths = ("private.png", "../outside.png", "%2e%2e/outside.png", "missing.png")
    assert {fetch_url(f"{custom_server.url}/{path}")[0] for path in other_paths} == {404}


def test_failing_cell_logs_its_traceback_and_shows_none(custom_server):
    page = fetch_url(f"{custom_server.url}/")[1]
    assert "could not be made" in page and "&lt;b&gt;after" in page
    assert "secret" not in page and "ZeroDivision" not in page
    assert "ZeroDivisionError" in custom_server.log.read_text()
