"""What a host can choose."""

import ipaddress
import sys
from dataclasses import dataclass
from pathlib import Path

from ..rules.rulebook import STANDARD, Rulebook
from ..site.folders import LESSONS


@dataclass(frozen=True)
class Options:
    folder: Path = LESSONS
    host: str = "127.0.0.1"
    port: int = 8866
    base_url: str = "/"
    max_visitors: int = 60
    open_browser: bool = True
    fork: bool = sys.platform == "linux"  # forking is unsafe on macOS, and Windows has none
    base_rules: Rulebook = STANDARD
    rules_name: str = ""
    allowed_hosts: tuple[str, ...] = ()

    @property
    def is_wildcard(self) -> bool:
        """The server listens on every interface."""
        return self.host in ("0.0.0.0", "::", "")

    @property
    def local_host(self) -> str:
        """The host at which this machine reaches the server."""
        return ("::1" if self.host == "::" else "127.0.0.1") if self.is_wildcard else self.host

    def answers_to(self, name: str) -> bool:
        """On loopback, a foreign name means a proxy, or a site that has pointed its own name at us."""
        if not is_loopback(self.host) or is_loopback(name) or name in self.allowed_hosts:
            return True
        return self.base_url != "/" and not self.allowed_hosts


def is_loopback(name: str) -> bool:
    """
    >>> [is_loopback(name) for name in ("localhost", "[::1]", "127.0.0.2", "127.0.0.1.example.org")]
    [True, True, True, False]
    """
    try:
        return ipaddress.ip_address(name.strip("[]")).is_loopback
    except ValueError:
        return name == "localhost" or name.endswith(".localhost")
