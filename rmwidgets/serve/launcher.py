"""Starting the process of a page's kernel."""

import logging
import sys
import tempfile
from pathlib import Path
from shutil import rmtree
from typing import Any

import zmq.asyncio
from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from jupyter_client.provisioning import LocalProvisioner

from .forking import ForkServer

LONGEST_TEMP = 50  # bytes; a Unix socket's whole path may have only 107
SILENT = logging.Logger("kernel manager", logging.CRITICAL)  # what it logs it also raises, and we report


class _OwnPython(KernelSpecManager):
    """Every page runs on the Python that runs the server, whatever kernels are installed."""

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        options = ["-f", "{connection_file}", "--HistoryManager.enabled=False", "--log-level=ERROR"]
        return KernelSpec(argv=[sys.executable, "-m", "ipykernel_launcher", *options], language="python")


class _ForkProvisioner(LocalProvisioner):
    forks: ForkServer
    process: Any

    async def launch_kernel(self, cmd: list[str], **kwargs: Any) -> Any:
        self.process = await self.forks.fork(cmd[cmd.index("-f") + 1], kwargs["env"], kwargs["cwd"])
        self.pid = self.pgid = self.process.pid
        return self.connection_info


class Launcher:
    def __init__(self, forks: ForkServer | None) -> None:
        self._forks, self._specs = forks, _OwnPython()
        self._context = zmq.asyncio.Context()
        self._context.set(zmq.MAX_SOCKETS, self._context.get(zmq.SOCKET_LIMIT))
        self._scratch: Path | None = None
        self._count = 0

    def manager(self) -> AsyncKernelManager:
        """For a kernel that is yet to be started."""
        self._count += 1
        stem = self._folder() / str(self._count)
        manager = AsyncKernelManager(
            kernel_spec_manager=self._specs,
            context=self._context,
            log=SILENT,
            connection_file=f"{stem}.json",
            **({"transport": "ipc", "ip": str(stem)} if self._forks else {}),
        )
        kind = _ForkProvisioner if self._forks else LocalProvisioner
        manager.provisioner = provisioner = kind(kernel_spec=manager.kernel_spec, parent=manager)
        if self._forks and isinstance(provisioner, _ForkProvisioner):
            provisioner.forks = self._forks
        return manager

    def _folder(self) -> Path:
        """Made anew if it has gone: systems clear temp folders away."""
        if not (self._scratch and self._scratch.is_dir()):
            tempfile.tempdir = None  # or Python remembers one that may have gone too
            temp = tempfile.gettempdir()
            if self._forks and len(temp.encode()) > LONGEST_TEMP:
                temp = "/tmp"
            self._scratch = Path(tempfile.mkdtemp(prefix="rmwidgets-", dir=temp))
        return self._scratch

    def close(self) -> None:
        if self._scratch:
            rmtree(self._scratch, ignore_errors=True)
