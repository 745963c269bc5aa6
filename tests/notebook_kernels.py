"""A pytest plugin that gives nbval a new kernel for each notebook, from the server's launcher.

On Linux the kernel is forked from a process that has done the imports and has run no cell. Elsewhere it is
a standard kernel. Both run on `sys.executable`, and ignore installed kernelspecs.
"""

import os
import tempfile
from contextlib import ExitStack, closing
from functools import cache

import nbval.kernel
import pytest
from jupyter_core.utils import run_sync

from rmwidgets.serve.forking import ForkServer
from rmwidgets.serve.launcher import Launcher
from rmwidgets.serve.options import Options


class BlockingManager:
    """The synchronous `KernelManager` methods that nbval calls, on an `AsyncKernelManager`."""

    def __init__(self, manager):
        self.kernel_spec = manager.kernel_spec
        self.is_alive = run_sync(manager.is_alive)
        self.interrupt_kernel = run_sync(manager.interrupt_kernel)
        self._manager = manager

    @run_sync
    async def shutdown_kernel(self, now):
        await self._manager.provisioner.kill()
        await self._manager.provisioner.wait()
        await self._manager.cleanup_resources()


def pytest_configure(config):
    resources = ExitStack()
    config.add_cleanup(resources.close)

    @cache
    def get_launcher():
        fork_server = resources.enter_context(closing(ForkServer())) if Options.fork else None
        return resources.enter_context(closing(Launcher(fork_server)))

    def start_kernel(startup_timeout, kernel_name, stderr, cwd):
        stderr.close()
        ipython_directory = resources.enter_context(tempfile.TemporaryDirectory())  # no user startup files
        manager = get_launcher().manager()
        run_sync(manager.start_kernel)(cwd=cwd, env=os.environ | {"IPYTHONDIR": ipython_directory})
        client = manager.blocking_client()
        client.start_channels(stdin=False, hb=False, control=False)
        client.get_iopub_msg(timeout=startup_timeout)  # the subscription is active, so no output is lost
        return BlockingManager(manager), client

    patches = resources.enter_context(pytest.MonkeyPatch.context())
    patches.setattr(nbval.kernel, "start_new_kernel", start_kernel)
    # nbval pretty-prints every kernel message for a debug log, even when that log is disabled.
    patches.setattr(nbval.kernel, "pformat", lambda message: message)


def pytest_itemcollected(item):
    """The cells of a notebook share a kernel, so they run on one xdist worker."""
    if item.path.suffix == ".ipynb":
        item.add_marker(pytest.mark.xdist_group(item.path.stem))
