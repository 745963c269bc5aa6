"""What Voila's front end asks of a page's own kernel."""

from contextlib import suppress
from typing import Any

from tornado.web import HTTPError
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from .handlers import Visiting
from .visitors import Visit

PROTOCOL = "v1.kernel.websocket.jupyter.org"


class _OwnKernel(Visiting):
    def own(self, kernel: str) -> Visit:
        if not (visit := self.server.visitors.find(kernel, self.browser)):
            raise HTTPError(404)
        return visit

    def write_error(self, status_code: int, **_: Any) -> None:
        self.finish({"message": self._reason})


class KernelHandler(_OwnKernel):
    def get(self, kernel: str) -> None:
        visit = self.own(kernel)
        if visit.ends:
            visit.wait_for_browser()  # a slow phone keeps asking while it loads
        self.set_header("Cache-Control", "no-store")
        state = "busy" if visit.kernel.busy else "idle"
        self.finish({"id": kernel, "name": "python3", "execution_state": state})


class LeavingHandler(_OwnKernel):
    """The front end posts here as a page closes. The kernel's id is the secret that allows it."""

    def post(self, kernel: str) -> None:
        if visit := self.server.visitors.find(kernel, self.browser):
            self.server.visitors.end(visit)
        self.set_status(204)


class ChannelHandler(_OwnKernel, WebSocketHandler):
    async def get(self, kernel: str) -> None:
        self.visit = self.own(kernel)
        await super().get()

    def select_subprotocol(self, subprotocols: list[str]) -> str | None:
        return PROTOCOL if PROTOCOL in subprotocols else None

    def get_compression_options(self) -> dict[str, int]:
        return {"compression_level": 1, "mem_level": 6}  # widget messages shrink to about a tenth

    def open(self, *_: str, **__: str) -> None:
        self.set_nodelay(True)
        if self.server.visitors.connect(self.visit, self.browser, self):
            self.visit.kernel.listeners.add(self._pass_on)
        else:
            self.close()

    def _pass_on(self, data: bytes) -> None:
        with suppress(WebSocketClosedError):
            self.write_message(data, binary=True).add_done_callback(lambda sent: sent.exception())

    def on_message(self, message: str | bytes) -> None:
        try:
            self.visit.kernel.hear(message)  # type: ignore[arg-type]
        except ValueError, TypeError, LookupError, RecursionError:
            self.close(1003, "Not a kernel message")

    def on_close(self) -> None:
        self.visit.kernel.listeners.discard(self._pass_on)
        self.server.visitors.disconnect(self.visit, self)
