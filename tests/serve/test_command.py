"""The options of the `rmwidgets` command."""

import asyncio
import socket
import subprocess
import sys
from unittest.mock import Mock, patch

import nbformat
import pytest
from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets

from rmwidgets.serve import command, handlers, port, server
from rmwidgets.site.folders import LESSONS
from rmwidgets.site.pages import Site
from rmwidgets.terms.errors import InputError

from ..servers import fetch_url


def run_command(*arguments):
    """Return the options that the command would serve with."""
    with (
        patch.object(sys, "argv", ["rmwidgets", "--no-fork", *arguments]),
        patch.object(server, "serve") as serve,
    ):
        command.main()
    return serve.call_args.args[0]


async def fetch_statuses(options, path, header_sets):
    http_server = HTTPServer(server.Server(options, None).application, xheaders=True)
    [listener] = bind_sockets(0, "127.0.0.1")
    http_server.add_socket(listener)
    url = f"http://127.0.0.1:{listener.getsockname()[1]}{path}"
    try:
        return [(await asyncio.to_thread(fetch_url, url, headers=headers))[0] for headers in header_sets]
    finally:
        http_server.stop()
        await http_server.close_all_connections()


@pytest.mark.parametrize(
    ("arguments", "expected_statuses"),
    [
        ([], [200, 403, 403]),
        (["--allow-host", "Table.example:443"], [200, 200, 403]),
        (["--base-url", "/rules/"], [200, 200, 200]),
        (["--base-url", "/rules/", "--allow-host", "table.example"], [200, 200, 403]),
    ],
)
def test_foreign_host_header_requires_a_proxy_option(arguments, expected_statuses):
    path = "/rules/calc" if "/rules/" in arguments else "/calc"
    hosts = ("localhost:8866", "table.example", "other.example")
    header_sets = [{"Host": host, "X-Forwarded-For": "127.0.0.1"} for host in hosts]
    requests = fetch_statuses(run_command(*arguments), path, header_sets)
    assert asyncio.run(requests) == expected_statuses


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--rulebook", "nothing.txt"], "Cannot read nothing.txt"),
        (["nowhere"], "no such folder"),
    ],
)
def test_invalid_path_exits_with_a_message(monkeypatch, arguments, message):
    """Python prints the message of a `SystemExit` without a traceback, and exits with status 1."""
    monkeypatch.setattr(sys, "argv", ["rmwidgets", "--no-browser", *arguments])
    with pytest.raises(SystemExit, match=message):
        command.main()


def test_invalid_port_exits_with_a_message_and_no_traceback():
    completed = subprocess.run(
        [sys.executable, "-m", "rmwidgets", "--no-browser", "--port", "70000"],
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert completed.returncode and "0 to 65535" in completed.stderr and "Traceback" not in completed.stderr


def test_port_of_another_program_is_an_error(monkeypatch):
    monkeypatch.setattr(port, "PROBE_TIMEOUT_SECONDS", 0.01)  # the listener never responds
    with socket.create_server(("127.0.0.1", 0)) as listener:
        options = run_command(f"--port={listener.getsockname()[1]}")
        with pytest.raises(InputError, match=f"Port {options.port} is in use by another program"):
            port.bind_port(options, Mock())


@pytest.mark.parametrize(
    ("host", "request_host", "expected"),
    [("0.0.0.0", "127.0.0.1", "192.0.2.7"), ("0.0.0.0", "table.example", ""), ("127.0.0.1", "localhost", "")],
)
def test_shared_links_name_a_host_that_other_devices_reach(monkeypatch, host, request_host, expected):
    monkeypatch.setattr(server, "public_ips", lambda: ["192.0.2.7"])
    handler = Mock()
    handler.request.host_name, handler.server.options = request_host, run_command(f"--host={host}")
    handler.server.network_hosts = server._list_network_hosts(handler.server.options)
    assert handlers.PageHandler._get_share_host(handler) == expected


@pytest.mark.parametrize("name", ["index.ipynb", "00-index.ipynb", "campaign/notes.ipynb"])
def test_lab_adds_no_lesson_to_a_users_notebooks(tmp_path, name):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).touch()
    assert list(command.prepare_lab_directory(tmp_path).rglob("*.ipynb")) == [tmp_path / name]


def test_lab_completes_a_copy_of_the_lessons_without_a_route_conflict(tmp_path):
    directory = command.prepare_lab_directory(tmp_path / "new")
    for name in ("00-index.ipynb", "04-attacks.ipynb"):
        (directory / name).unlink()
    nbformat.write(nbformat.v4.new_notebook(), directory / "index.ipynb")
    site = Site(command.prepare_lab_directory(directory), "/")
    assert (
        len(site.notebooks) == len(list(LESSONS.glob("*.ipynb"))) and site.notebooks[""].file == "index.ipynb"
    )


def test_existing_notebook_copy_is_not_overwritten(tmp_path):
    command.own_copy(tmp_path)
    (tmp_path / "00-index.ipynb").write_text("mine")
    (tmp_path / "04-attacks.ipynb").unlink()
    command.own_copy(tmp_path)
    assert (tmp_path / "00-index.ipynb").read_text() == "mine" and (tmp_path / "04-attacks.ipynb").exists()
