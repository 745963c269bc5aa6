"""Binding the requested port, and no other: a browser stores a user's data by origin, port included."""

import errno
import hashlib
import json
import socket
from contextlib import closing
from http.client import HTTPConnection, HTTPException
from importlib.metadata import version

from tornado.netutil import bind_sockets

from ..site.pages import Site
from ..terms.errors import InputError
from .handlers import Visiting
from .options import Options

SETTINGS_PATH = "/api/rmwidgets"
PROBE_TIMEOUT_SECONDS = 5
MAX_RESPONSE_BYTES = 10_000


def digest_settings(options: Options, site: Site) -> dict[str, str]:
    """Return a digest of each setting, under its name in an error message. No digest reveals a path."""
    settings = {
        "version": version("rmwidgets"),
        "notebooks": list(site.notebooks.values()),
        "--rulebook": (options.base_rules, options.rules_name),
        "--host": options.host,
        "--base-url": options.base_url,
        "--allow-host": sorted(options.allowed_hosts),
        "--max-visitors": options.max_visitors,
        "--no-fork": options.fork,
    }
    return {name: hashlib.sha256(repr(value).encode()).hexdigest()[:16] for name, value in settings.items()}


class SettingsHandler(Visiting):
    def get(self) -> None:
        self.set_header("Cache-Control", "no-store")
        self.finish({"rmwidgets": digest_settings(self.server.options, self.server.site)})


def _fetch_settings(host: str, port: int) -> dict[str, str] | None:
    """Return the digests of the rmwidgets server on `port`, or None if something else holds it."""
    try:
        with closing(HTTPConnection(host, port, timeout=PROBE_TIMEOUT_SECONDS)) as connection:
            connection.request("GET", SETTINGS_PATH)
            return dict(json.loads(connection.getresponse().read(MAX_RESPONSE_BYTES))["rmwidgets"])
    except OSError, HTTPException, ValueError, LookupError, TypeError:
        return None


def bind_port(options: Options, site: Site) -> list[socket.socket] | None:
    """Return the listening sockets, or None if a server with the same settings already holds the port."""
    port = options.port
    try:
        return bind_sockets(port, options.host)
    except OSError as error:
        if error.errno != errno.EADDRINUSE:
            reason = f"Cannot listen on {options.host}, port {port}: {error.strerror}."
            raise InputError("--host and --port", reason) from None
    if (running_settings := _fetch_settings(options.local_host, port)) is None:
        owner = "another program"
    else:
        settings = digest_settings(options, site)
        if not (differences := [name for name in settings if settings[name] != running_settings.get(name)]):
            return None
        owner = f"an rmwidgets server that differs in: {', '.join(differences)}"
    raise InputError(
        "--port",
        f"Port {port} is in use by {owner}. Stop it, or pass another --port. Browsers store rosters, "
        f"fights and characters by port, so those of port {port} do not appear on another.",
    )
