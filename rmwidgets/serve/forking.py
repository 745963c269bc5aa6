"""Kernels forked from a process that has already done the imports."""

import asyncio
import json
import os
import signal
import socket
import subprocess
import sys
from contextlib import suppress

# One thread each: visitors already share the cores, and a fork must not inherit a thread pool.
ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1", "MKL_NUM_THREADS": "1"}


class Forked:
    """A forked process, with the few methods of Popen that a provisioner calls."""

    stdin = stdout = stderr = None

    def __init__(self, pid: int) -> None:
        self.pid, self._ended = pid, False

    def poll(self) -> int | None:
        self.send_signal(0)
        return 0 if self._ended else None

    wait = poll  # a provisioner waits only for what has ended

    def kill(self) -> None:
        self.send_signal(signal.SIGKILL)

    def send_signal(self, signum: int) -> None:
        try:
            if not self._ended:
                os.kill(self.pid, signum)
        except ProcessLookupError:
            self._ended = True


class ForkServer:
    """The server's end of `fork_server.py`. They talk over a socket pair, which no temp folder holds."""

    def __init__(self) -> None:
        self._lifeline = os.pipe()
        self._turn = asyncio.Lock()
        self._closed = False
        self._start()

    def _start(self) -> None:
        self._socket, theirs = socket.socketpair()
        with theirs:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", f"{__package__}.fork_server", str(theirs.fileno())],
                stdin=self._lifeline[0],
                pass_fds=[theirs.fileno()],
                env=os.environ | ONE_THREAD,
                process_group=0,  # Ctrl-C is for the server, which then ends the rest
            )
        self._socket.setblocking(False)

    async def fork(self, connection_file: str, env: dict[str, str], folder: str) -> Forked:
        request = json.dumps({"connection_file": connection_file, "env": env, "folder": folder})
        loop = asyncio.get_running_loop()
        async with self._turn:
            if self._process.poll() is not None and not self._closed:
                self._socket.close()
                self._start()
            await loop.sock_sendall(self._socket, request.encode() + b"\n")
            if not (pid := await loop.sock_recv(self._socket, 32)):
                raise ConnectionError("The process that kernels are forked from has ended.")
        return Forked(int(pid))

    def close(self) -> None:
        """End it, and with it every kernel, even one that is still starting."""
        if not self._closed:
            self._closed = True
            os.close(self._lifeline[1])
            with suppress(ProcessLookupError):
                self._process.kill()
            self._process.wait()
