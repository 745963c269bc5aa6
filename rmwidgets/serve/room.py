"""How many visitors there is room for, given the system's limit on open files."""

import sys
from contextlib import suppress
from dataclasses import dataclass

FEWEST_WAITING = 10
# Open files in the server:
OWN_FILES = 40
KERNEL_FILES = 6  # three ZeroMQ sockets of two each
BROWSER_FILES = 8  # its WebSocket, up to six connections that it keeps alive, and one to spare


@dataclass(frozen=True)
class Room:
    places: int  # for connected pages
    waiting: int  # for kernels that no page has connected to
    kernels: int  # of both kinds together

    @classmethod
    def within(cls, files: int, places: int) -> Room:
        """
        >>> Room.within(1024, 60), Room.within(256, 60)
        (Room(places=60, waiting=60, kernels=84), Room(places=11, waiting=11, kernels=21))
        """
        free = files - OWN_FILES
        places = min(places, (free - FEWEST_WAITING * KERNEL_FILES) // (KERNEL_FILES + BROWSER_FILES))
        waiting = max(places, FEWEST_WAITING)
        return cls(places, waiting, min(places + waiting, (free - places * BROWSER_FILES) // KERNEL_FILES))


def make_room(places: int) -> Room:
    """Raise the limit, which starts low on macOS and Linux, as far as is needed and allowed."""
    wanted = OWN_FILES + 2 * (places + FEWEST_WAITING) * (KERNEL_FILES + BROWSER_FILES)
    if sys.platform == "win32":
        return Room.within(wanted, places)
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY or soft >= wanted:
        return Room.within(wanted, places)
    with suppress(ValueError):  # macOS has a ceiling of its own, below the one that it reports
        raised = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        resource.setrlimit(resource.RLIMIT_NOFILE, (raised, hard))
    return Room.within(resource.getrlimit(resource.RLIMIT_NOFILE)[0], places)
