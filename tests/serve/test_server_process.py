"""Start-up, shutdown and system limits. Each test needs a server process of its own."""

import re
import signal
import socket
import sys
from contextlib import ExitStack

import pytest
from websockets.sync.client import connect

from ..servers import (
    fetch_url,
    is_alive,
    limit_open_files,
    start_process,
    start_server,
    wait_until,
)


def assert_signal_ends_every_process(server, signum):
    processes = server.list_processes()
    server.process.send_signal(signum)
    server.process.wait(20)
    wait_until(lambda: not any(map(is_alive, processes)))
    assert "Traceback" not in server.log.read_text()


def test_sigkill_ends_every_process():
    with start_server() as server:
        fetch_url(f"{server.url}/calc/game_time")
        assert len(server.list_kernels()) == 1
        assert_signal_ends_every_process(server, signal.SIGKILL)


@pytest.mark.parametrize("options", [[], pytest.param(["--no-fork"], marks=pytest.mark.other_hosts)])
def test_shutdown_ends_kernels_that_are_starting(options):
    with start_server(*options) as server, ExitStack() as connections:
        for _ in range(6):
            connection = connections.enter_context(socket.create_connection(("127.0.0.1", server.port)))
            connection.sendall(b"GET /what-if HTTP/1.1\r\nHost: localhost\r\n\r\n")
        wait_until(server.list_kernels)
        assert_signal_ends_every_process(server, signal.SIGINT)
        assert server.process.returncode == 0


@pytest.mark.parametrize(
    ("limits", "session_count"),
    [
        pytest.param((256, 256), 11, id="low hard limit"),
        pytest.param((1024, 1024), 60, id="linux", marks=pytest.mark.other_hosts),
        pytest.param((256, 4096), 60, id="macos", marks=pytest.mark.other_hosts),
    ],
)
def test_admitted_sessions_fit_the_limit_on_open_files_and_end_on_sigterm(limits, session_count):
    with start_server(preexec_fn=limit_open_files(*limits)) as server, ExitStack() as connections:
        for _ in range(session_count):
            page = fetch_url(f"{server.url}/calc/game_time")[1]
            assert "widget-view" in page
            kernel_id = re.search(r'"kernelId": "(.*?)"', page)[1]
            connections.enter_context(
                connect(f"ws://127.0.0.1:{server.port}/api/kernels/{kernel_id}/channels", proxy=None)
            )
            for _ in range(6):  # a browser's keep-alive connections
                connections.enter_context(socket.create_connection(("127.0.0.1", server.port)))
        assert fetch_url(f"{server.url}/calc/game_time")[0] == 503
        assert len(server.list_kernels()) == session_count
        assert_signal_ends_every_process(server, signal.SIGTERM)


def test_another_host_is_announced_with_a_qr_code():
    command = [sys.executable, "-m", "rmwidgets", "--no-browser", "--no-fork", "--host=127.0.0.2", "--port=0"]
    with start_process(command, wait=False) as server:
        wait_until(lambda: "█".encode() in server.log.read_bytes())
        log = server.log.read_text(errors="replace")
        url = re.search(r"rmwidgets is at (http://127\.0\.0\.2:\d+/)", log)[1]
        assert f"Phones on this network can open {url}" in log
        assert fetch_url(url + "calc")[0] == 200
