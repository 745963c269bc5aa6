"""Who holds a kernel, and when it is taken back.

A request starts a kernel, but only a browser that connects to it takes a place. Kernels that nobody
has connected to wait in a queue of their own, so link previews and crawlers only displace each other.
"""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any
from uuid import uuid4

from .kernels import Kernel
from .room import Room

UNCLAIMED_SECONDS = 60  # since a page that is still loading its scripts last asked after its kernel
GONE_SECONDS = 5  # a page that loses its connection reloads, so its kernel need not wait for it


@dataclass
class Visit:
    kernel: Kernel
    id: str = field(default_factory=lambda: str(uuid4()))
    owner: str | None = None  # the browser that connected first
    sockets: set[Any] = field(default_factory=set)
    ends: float | None = None  # None while the page is being made, and while it is connected

    def wait_for_browser(self) -> None:
        if self.owner is None:
            self.ends = time.monotonic() + UNCLAIMED_SECONDS


class Visitors:
    def __init__(self, room: Room) -> None:
        self.room = room
        self.visits: dict[str, Visit] = {}
        self._living: set[asyncio.Task[None]] = set()
        self._closed = False

    @property
    def full(self) -> bool:
        return sum(bool(visit.sockets) for visit in self.visits.values()) >= self.room.places

    def admit(self, start: Callable[[], Kernel]) -> Visit | None:
        """None if there is no room."""
        if self._closed or self.full:
            return None
        waiting = [visit for visit in self.visits.values() if not visit.sockets]
        if len(waiting) >= self.room.waiting or len(self.visits) >= self.room.kernels:
            idle = [visit for visit in waiting if visit.ends]
            if not idle:
                return None
            self.end(min(idle, key=lambda visit: visit.ends or 0))
        visit = Visit(start())
        self.visits[visit.id] = visit
        self._living.add(visit.kernel.life)
        visit.kernel.life.add_done_callback(self._living.discard)
        visit.kernel.life.add_done_callback(lambda _: self.end(visit))
        return visit

    def find(self, kernel: str, browser: str) -> Visit | None:
        visit = self.visits.get(kernel)
        return visit if visit and visit.owner in (None, browser) else None

    def connect(self, visit: Visit, browser: str, socket: Any) -> bool:
        if visit.id not in self.visits or self.full and not visit.sockets:
            self.end(visit)
            return False
        visit.owner, visit.ends = browser, None
        visit.sockets.add(socket)
        return True

    def disconnect(self, visit: Visit, socket: Any) -> None:
        if socket in visit.sockets:
            visit.sockets.remove(socket)
            visit.ends = None if visit.sockets else time.monotonic() + GONE_SECONDS

    def end(self, visit: Visit) -> None:
        if self.visits.pop(visit.id, None):
            visit.kernel.end()
            for socket in list(visit.sockets):
                socket.close()

    def sweep(self) -> None:
        for visit in list(self.visits.values()):
            if visit.ends is not None and visit.ends < time.monotonic():
                self.end(visit)

    def close(self) -> None:
        """End every visit, and admit nobody more."""
        self._closed = True
        for visit in list(self.visits.values()):
            self.end(visit)

    async def gone(self) -> None:
        await asyncio.gather(*self._living, return_exceptions=True)
