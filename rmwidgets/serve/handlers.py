"""Requests for pages, and what all requests share."""

import secrets
from typing import TYPE_CHECKING, Any

from tornado.web import HTTPError, RequestHandler

from ..catalog import GROUPS
from ..kit.links import ROUTE
from ..page.host import Host
from ..site.pages import Sheet
from .kernels import Kernel
from .options import is_loopback
from .visitors import Visit

if TYPE_CHECKING:
    from .server import Server

COOKIE = "rmwidgets-browser"


class Visiting(RequestHandler):
    @property
    def server(self) -> Server:
        return self.settings["rmwidgets"]

    @property
    def browser(self) -> str:
        return self.get_cookie(COOKIE, "")

    def set_default_headers(self) -> None:
        self.set_header("X-Content-Type-Options", "nosniff")

    def prepare(self) -> None:
        if not self.server.options.answers_to(self.request.host_name):
            self.set_status(403)
            self.set_header("Content-Type", "text/plain; charset=utf-8")
            self.finish(
                "These pages answer only to this machine's own names. To serve them through a proxy, "
                f"start rmwidgets with --allow-host {self.request.host_name}\n"
            )


class PageHandler(Visiting):
    visit: Visit | None = None

    def part(self, name: str, **values: Any) -> str:
        return getattr(self.server.parts, name)(**values)

    def notice(self, title: str, body: str, **values: Any) -> None:
        """A page that needs no kernel."""
        sheet = Sheet(self.request.path.removeprefix(self.server.options.base_url), title, ())
        self.set_header("Content-Type", "text/html; charset=utf-8")
        self.finish(self.part("top", sheet=sheet) + self.part(body, **values) + self.part("bottom"))

    def write_error(self, status_code: int, **_: Any) -> None:
        self.notice(
            "No such page" if status_code == 404 else "Something went wrong", "missing", status=status_code
        )

    def head(self, route: str) -> None:
        route, site = route.rstrip("/"), self.server.site
        self.set_status(200 if route in ("", ROUTE) or site.find(route) or route in site.pictures else 404)

    async def get(self, route: str) -> None:
        site, route = self.server.site, route.rstrip("/")
        self.set_header("Cache-Control", "no-store")
        if route == ROUTE:
            return self.notice("Calculators", "calculators", groups=GROUPS)
        if route in site.pictures:
            return self._picture(route)
        if not (sheet := site.find(route)):
            if route:
                raise HTTPError(404)
            return self.notice("Pages", "contents")
        if sheet.code:
            self.visit = self.server.visitors.admit(lambda: self._kernel(sheet))
            if not self.visit:
                self.set_status(503)
                self.set_header("Retry-After", "10")
                return self.notice("Busy", "busy")
        if not self.browser:
            self.set_cookie(COOKIE, secrets.token_hex(16), httponly=True, samesite="Lax")
        await self._stream(sheet)

    def on_connection_close(self) -> None:
        if self.visit:
            self.server.visitors.end(self.visit)

    def _picture(self, route: str) -> None:
        picture = self.server.site.pictures[route]
        try:
            data = picture.path.read_bytes()
        except OSError:
            raise HTTPError(404) from None
        self.set_header("Content-Type", picture.kind)
        self.set_header("Content-Security-Policy", "sandbox")  # an SVG can hold scripts
        self.finish(data)

    def _kernel(self, sheet: Sheet) -> Kernel:
        options = self.server.options
        host = Host(served=True, root=options.base_url, query=self.request.query, rules=options.base_rules)
        return Kernel(self.server.launcher, options.folder, host.environment(), sheet.code)

    def _get_share_host(self) -> str:
        """Return the host for shared links, if the request's own host works only on this machine."""
        is_local = is_loopback(self.request.host_name) or self.request.host_name == "0.0.0.0"
        return (
            next(iter(self.server.network_hosts), "") if is_local and self.server.options.is_wildcard else ""
        )

    async def _stream(self, sheet: Sheet) -> None:
        """The top goes out at once, so the browser loads its scripts while the kernel starts."""
        kernel_id = self.visit and self.visit.id
        self.write(self.part("top", sheet=sheet, kernel=kernel_id, share_host=self._get_share_host()))
        results = iter(self.visit.kernel.outputs if self.visit else ())
        for cell in sheet.cells:
            if not cell.code:
                self.write(self.part("prose", html=cell.prose))
                continue
            if not (result := next(results)).done():
                self.flush().add_done_callback(lambda sent: sent.exception())  # one who left is no error
            outputs = await result
            self.write(self.part("failed") if outputs is None else self.part("outputs", outputs=outputs))
        if self.visit:
            self.visit.wait_for_browser()
        before, after = self.server.site.neighbours(sheet)
        self.finish(self.part("bottom", before=before, after=after))
