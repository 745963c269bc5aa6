"""A kernel's sockets are in the temp directory, whose path can be long, and which can be deleted."""

import asyncio
import shutil
import tempfile
from contextlib import closing
from pathlib import Path

from rmwidgets.serve.forking import ForkServer
from rmwidgets.serve.kernels import Kernel
from rmwidgets.serve.launcher import Launcher


async def run_kernel(launcher):
    """Return the directory of a new kernel's sockets, as the kernel prints it."""
    source = "import ipykernel; print(ipykernel.get_connection_info(unpack=True)['ip'])"
    kernel = Kernel(launcher, Path.cwd(), {}, [source])
    [output] = await kernel.outputs[0]
    kernel.end()
    await kernel.life
    return Path(output.text).parent


async def run_kernels(monkeypatch, parent):
    # A Unix socket's path has at most 107 bytes. 50 is the longest TMPDIR that the server uses for one.
    with closing(ForkServer()) as fork_server:
        for path_length in (50, 90, 150):
            (temp_directory := Path(f"{parent}/".ljust(path_length, "t"))).mkdir()
            monkeypatch.setenv("TMPDIR", str(temp_directory))
            with closing(Launcher(fork_server)) as launcher:
                socket_directory = await run_kernel(launcher)
                assert socket_directory.is_relative_to(temp_directory) == (path_length == 50)
                shutil.rmtree(temp_directory)
                shutil.rmtree(socket_directory, ignore_errors=True)
                assert (await run_kernel(launcher)).is_dir()


def test_kernels_start_with_a_long_or_deleted_temp_directory(monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", tempfile.gettempdir())  # the launcher resets it
    with tempfile.TemporaryDirectory(dir="/tmp") as parent:
        asyncio.run(run_kernels(monkeypatch, parent))
