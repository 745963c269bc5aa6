"""The server: Voila's front end and executor, with our own routes, page template and kernels."""

import asyncio
import logging
import signal
import threading
import webbrowser
from contextlib import suppress
from typing import Any

import segno
from jupyter_client.localinterfaces import public_ips
from markupsafe import Markup
from tornado.httpserver import HTTPServer
from tornado.web import Application, RedirectHandler

from ..files.source import MOST_BYTES
from ..kit.links import format_base
from ..page import browser
from ..site.assets import EXTENSIONS, Assets
from ..site.folders import LESSONS
from ..site.pages import Site
from ..site.template import page_parts
from ..terms.errors import InputError
from .assets import AssetHandler, compressed
from .channel import ChannelHandler, KernelHandler, LeavingHandler
from .forking import ForkServer
from .handlers import PageHandler
from .launcher import Launcher
from .options import Options
from .port import SETTINGS_PATH, SettingsHandler, bind_port
from .room import make_room
from .visitors import Visitors

PING_SECONDS = 25  # keeps a reader's connection through proxies, and finds phones that have gone


class Server:
    def __init__(self, options: Options, forks: ForkServer | None) -> None:
        self.options = options
        self.site = Site(options.folder, options.base_url)
        self.visitors = Visitors(make_room(options.max_visitors))
        if self.visitors.room.places < 1:
            raise InputError("open files", "The system allows too few. Raise the limit with `ulimit -n`.")
        self.network_hosts = _list_network_hosts(options)
        self.launcher = Launcher(forks)
        own = options.folder == LESSONS  # a user's notebooks may need any installed extension
        self.assets = Assets(options.base_url, EXTENSIONS if own else None, math=not own)
        root, kernel = options.base_url, r"([0-9a-f-]{36})"
        watch = Markup(browser.read_bundle("served-inline"))
        self.parts = page_parts(
            site=self.site,
            root=root,
            assets=self.assets,
            rules_name=options.rules_name,
            rulebook=format_base(options.base_rules),
            watch=watch,
        )
        routes: list[Any] = [
            (SETTINGS_PATH, SettingsHandler),
            (rf"{root}assets/\w+/(.*)", AssetHandler),
            (rf"{root}api/kernels/{kernel}", KernelHandler),
            (rf"{root}api/kernels/{kernel}/channels", ChannelHandler),
            (rf"{root}voila/api/shutdown/{kernel}", LeavingHandler),
            (rf"{root}(.*)", PageHandler),
            (r".*", RedirectHandler, {"url": root, "permanent": False}),
        ]
        self.application = Application(
            routes,
            rmwidgets=self,
            compress_response=True,
            log_function=lambda handler: None,
            websocket_max_message_size=8 * MOST_BYTES,  # an upload, or all that a browser can keep
            websocket_ping_interval=PING_SECONDS,
            websocket_ping_timeout=PING_SECONDS,
        )


def _list_network_hosts(options: Options) -> list[str]:
    """Return the hosts at which other machines reach the server."""
    if options.host == "::":
        return []  # that socket accepts only IPv6, and public_ips() lists only IPv4
    if options.is_wildcard:
        return list(public_ips())
    return [] if options.host in (Options.host, "localhost", "::1") else [options.host]


def _format_url(host: str, port: int, base_url: str) -> str:
    return f"http://{f'[{host}]' if ':' in host else host}:{port}{base_url}"


def _announce(server: Server, port: int) -> str:
    """Print the server's URLs, and return the one for this machine."""
    options = server.options
    local_url = _format_url(options.local_host, port, options.base_url)
    print(f"rmwidgets is at {local_url} (Ctrl-C stops it)")
    if urls := [_format_url(host, port, options.base_url) for host in server.network_hosts]:
        print(f"Phones on this network can open {' or '.join(urls)}")
        with suppress(UnicodeEncodeError):  # a log file's encoding may lack the blocks
            segno.make(urls[0], micro=False).terminal(compact=True)
    elif options.is_wildcard:
        print(f"No network address for phones was found for --host {options.host}.")
    print(end="", flush=True)
    return local_url


async def _run(options: Options, forks: ForkServer | None) -> None:
    server = Server(options, forks)
    if not (sockets := bind_port(options, server.site)):
        url = _format_url(options.local_host, options.port, options.base_url)
        print(f"rmwidgets is already running at {url}", flush=True)
        if options.open_browser:
            webbrowser.open(url)
        return
    http = HTTPServer(server.application, xheaders=True, max_body_size=10_000, idle_connection_timeout=120)
    http.add_sockets(sockets)
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for signum in (signal.SIGINT, signal.SIGTERM):
        signal.signal(signum, lambda *_: loop.call_soon_threadsafe(stop.set))
    if (places := server.visitors.room.places) < options.max_visitors:
        print(
            f"The limit on open files leaves room for {places} visitors. For more, raise it with `ulimit -n`."
        )
    address = _announce(server, sockets[0].getsockname()[1])
    loop.run_in_executor(None, compressed, server.assets.files["voila.js"])
    if options.open_browser:
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
    while not stop.is_set():
        server.visitors.sweep()
        with suppress(TimeoutError):
            await asyncio.wait_for(stop.wait(), 1)
    # In this order, a page finds the server away. It must not find it there with the kernel gone.
    http.stop()
    await http.close_all_connections()
    server.visitors.close()
    if forks:
        forks.close()
    await server.visitors.gone()
    server.launcher.close()


def serve(options: Options, forks: ForkServer | None) -> None:
    logging.basicConfig(level=logging.ERROR, format="%(message)s")
    # ZeroMQ needs a selector loop, which is not the default on Windows.
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        runner.run(_run(options, forks))
