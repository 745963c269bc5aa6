"""Server processes for the tests and the benchmark. Everything stays on loopback."""

import os
import resource
import signal
import socket
import subprocess
import sys
import tempfile
import time
import urllib.error
import urllib.request
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import nbformat
import psutil

ROOT = Path(__file__).parents[1]
JUPYTER_TOKEN = "only-for-this-test"
POLL_INTERVAL_SECONDS = 0.02


@contextmanager
def reserve_port():
    """Bind port 0 without listening. A server can bind that port, and the system assigns it to no other."""
    with socket.socket() as reservation:
        reservation.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        reservation.bind(("127.0.0.1", 0))
        yield reservation.getsockname()[1]


def wait_until(condition, timeout=30):
    """Poll `condition` until its result is truthy, and return that result."""
    deadline = time.monotonic() + timeout
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"condition is still false after {timeout} s")
        time.sleep(POLL_INTERVAL_SECONDS)
    return result


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def is_listening(port):
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0


@cache
def _get_opener():
    """Cached, because building an opener loads the system's TLS certificates."""
    return urllib.request.build_opener(urllib.request.ProxyHandler({}))


def fetch_url(url, **options):
    """Return the response's status, text and headers."""
    try:
        response = _get_opener().open(urllib.request.Request(url, **options), timeout=120)
    except urllib.error.HTTPError as error:
        response = error
    with response:
        return response.status, response.read().decode(errors="replace"), response.headers


def can_render_page(server):
    status, page, _ = fetch_url(f"{server.url}/calc/attack")
    return status == 200 and "widget-view" in page and "could not be made" not in page


def limit_open_files(soft_limit, hard_limit):
    """Return a `preexec_fn` that sets these limits in a new process."""
    return partial(resource.setrlimit, resource.RLIMIT_NOFILE, (soft_limit, hard_limit))


@dataclass
class ServerProcess:
    process: subprocess.Popen
    port: int
    log: Path

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def list_processes(self):
        """The server's process, then its descendants."""
        with suppress(psutil.NoSuchProcess):
            server = psutil.Process(self.process.pid)
            return [server, *server.children(recursive=True)]
        return []

    def list_kernels(self):
        """A kernel, forked or not, is a session leader."""
        kernels = []
        for process in self.list_processes()[1:]:
            with suppress(ProcessLookupError):
                if os.getsid(process.pid) == process.pid and is_alive(process):
                    kernels.append(process)
        return kernels

    def measure_megabytes(self):
        """Proportional set size, which counts a shared page once."""
        byte_count = 0
        for process in self.list_processes():
            with suppress(psutil.NoSuchProcess):
                byte_count += process.memory_full_info().pss
        return byte_count / 1e6

    def stop(self):
        processes = self.list_processes()
        self.process.send_signal(signal.SIGTERM)
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(15)
        with suppress(TimeoutError):
            wait_until(lambda: not any(map(is_alive, processes)), timeout=1)
        for process in filter(is_alive, processes):
            with suppress(psutil.NoSuchProcess):
                process.kill()


@contextmanager
def start_process(command, port=None, wait=True, **options):
    """Run a server until the block ends. `{port}` in `command` is `port`, or else a reserved one."""
    with (
        tempfile.TemporaryDirectory() as directory,
        nullcontext(port) if port else reserve_port() as port,
    ):
        log = Path(directory, "log")
        command = [str(argument).replace("{port}", str(port)) for argument in command]
        with log.open("w") as output:
            process = subprocess.Popen(
                command, stdout=output, stderr=output, stdin=subprocess.DEVNULL, **options
            )
        server = ServerProcess(process, port, log)
        try:
            wait_until(lambda: not wait or is_listening(port) or process.poll() is not None, timeout=90)
            assert process.poll() is None, log.read_text()
            yield server
        finally:
            server.stop()


def start_server(*arguments, **options):
    """The `rmwidgets` command."""
    return start_process(
        [sys.executable, "-m", "rmwidgets", *arguments, "--no-browser", "--port={port}"], **options
    )


@contextmanager
def start_isolated(command, **options):
    """Start a Jupyter application that reads and writes none of the user's Jupyter directories."""
    with tempfile.TemporaryDirectory() as directory:
        names = ("JUPYTER_CONFIG_DIR", "JUPYTER_RUNTIME_DIR", "JUPYTERLAB_WORKSPACES_DIR")
        environment = os.environ | {name: str(Path(directory, name)) for name in names}
        command = [sys.executable, "-m", *command, "--no-browser", "--port={port}"]
        with start_process(command, **{"env": environment, "cwd": directory} | options) as server:
            yield server


def start_voila(path, *arguments, **options):
    return start_isolated(["voila", path, "--Voila.ip=127.0.0.1", *arguments], **options)


def start_jupyter(module, *arguments, **options):
    """`module` is `jupyter_server` or `jupyterlab`. Requests need `JUPYTER_TOKEN`."""
    access = ["--ip=127.0.0.1", "--allow-root", f"--IdentityProvider.token={JUPYTER_TOKEN}"]
    return start_isolated([module, *access, *arguments], **options)


def write_notebook(path, markdown, *sources):
    cells = [nbformat.v4.new_markdown_cell(markdown), *map(nbformat.v4.new_code_cell, sources)]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), path)


def build_site(output_directory, *arguments):
    command = [sys.executable, "-m", "rmwidgets", "build", output_directory, *arguments]
    return subprocess.run(command, capture_output=True, text=True)


class FileServer(ThreadingHTTPServer):
    """Python's static file server. `responses` records the path and byte count of each file sent."""

    def __init__(self, directory):
        self.responses = responses = []

        class Handler(SimpleHTTPRequestHandler):
            def copyfile(self, source, target):
                data = source.read()
                responses.append((self.path, len(data)))
                with suppress(ConnectionError):
                    target.write(data)

            def log_message(self, *_):
                pass

        super().__init__(("127.0.0.1", 0), partial(Handler, directory=directory))
        self.directory, self.port = directory, self.server_address[1]
        self.url = f"http://127.0.0.1:{self.port}"
        Thread(target=self.serve_forever, args=[POLL_INTERVAL_SECONDS], daemon=True).start()

    def server_close(self):
        self.shutdown()
        super().server_close()
