"""One page's kernel: it runs the page's cells, and then talks to the page's widgets."""

import asyncio
import json
import logging
import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from queue import Empty
from typing import Any

from jupyter_client.channels import AsyncZMQSocketChannel
from jupyter_client.session import DELIM
from jupyter_server.services.kernels.connection.base import (
    deserialize_msg_from_ws_v1,
    serialize_msg_to_ws_v1,
)
from nbclient.exceptions import CellExecutionError
from nbformat import NotebookNode, v4

from ..page.messages import is_widget_message
from .launcher import Launcher
from .redaction import REDACTED_TYPES, RedactingExecutor, redact_content

START_LIMIT = 60  # seconds
CELL_LIMIT = 120

log = logging.getLogger(__package__)


class ShellChannel(AsyncZMQSocketChannel):
    """Safe to send on while a reply is awaited, as browsers do, and an Output widget while its cell runs.

    The usual channel sends behind asyncio's back, which can use up the only signal that the reply has come.
    """

    def send(self, msg: dict[str, Any]) -> None:
        _delimiter, _signature, *parts = self.session.serialize(msg)
        self.send_parts(parts)

    def send_parts(self, parts: list[bytes]) -> None:
        assert self.socket is not None
        self.socket.send_multipart([DELIM, self.session.sign(parts[:4]), *parts])  # buffers are not signed


class Kernel:
    """It lives as one task, which cleans up after itself however it ends."""

    def __init__(self, launcher: Launcher, folder: Path, env: dict[str, str], cells: Sequence[str]) -> None:
        # Each cell's outputs, or None if it failed.
        self.outputs: list[asyncio.Future[list[NotebookNode] | None]] = [asyncio.Future() for _ in cells]
        self.listeners: set[Callable[[bytes], None]] = set()
        self.busy = False
        self._client: Any = None
        self._ending = asyncio.Event()
        self.life = asyncio.create_task(self._live(launcher, folder, env, cells))

    def end(self) -> None:
        self._ending.set()

    def hear(self, data: bytes) -> None:
        """Pass on a browser's message, if it is one that widgets send."""
        channel, parts = deserialize_msg_from_ws_v1(data)
        if is_widget_message(channel, parts) and self._client:
            self._client.shell_channel.send_parts(parts)

    async def _live(
        self, launcher: Launcher, folder: Path, env: dict[str, str], cells: Sequence[str]
    ) -> None:
        manager, tasks = None, []
        try:
            manager = launcher.manager()
            await manager.start_kernel(env=os.environ | env, cwd=str(folder))
            tasks = [
                asyncio.create_task(job)
                for job in (self._work(manager, cells), self._ending.wait(), _until_dead(manager))
            ]
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            for task in done:
                task.result()
        except Exception as error:
            if not self._ending.is_set():
                log.error("A page's kernel failed: %r", error)
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
            for outputs in self.outputs:
                if not outputs.done():
                    outputs.set_result(None)
            if manager and manager.provisioner:
                await manager.provisioner.kill()
                await manager.provisioner.wait()
                await manager.cleanup_resources()

    async def _work(self, manager: Any, cells: Sequence[str]) -> None:
        client = manager.client(context=manager.context, shell_channel_class=ShellChannel)
        client.start_channels(stdin=False, hb=False, control=False)
        client.allow_stdin = False
        try:
            async with asyncio.timeout(START_LIMIT):
                await _until_listening(client)
            await self._run(manager, client, cells)
            self._client = client
            async with asyncio.TaskGroup() as relays:
                relays.create_task(self._relay("shell", client.shell_channel.socket))
                relays.create_task(self._relay("iopub", client.iopub_channel.socket))
        finally:
            self._client = None
            # The client's own stop would first open the three channels that it has not used.
            client.shell_channel.stop()
            client.iopub_channel.stop()

    async def _run(self, manager: Any, client: Any, cells: Sequence[str]) -> None:
        notebook = NotebookNode(v4.new_notebook())
        notebook.cells = [
            NotebookNode(cell_type="code", source=source, metadata=NotebookNode(), outputs=[])
            for source in cells
        ]
        executor = RedactingExecutor(notebook, km=manager, timeout=CELL_LIMIT, record_timing=False, log=log)
        executor.kc = client
        for index, (cell, outputs) in enumerate(zip(notebook.cells, self.outputs, strict=True)):
            try:
                outputs.set_result((await executor.execute_cell(cell, None, index, False)).outputs)
            except CellExecutionError:  # the executor has logged its traceback
                outputs.set_result(None)

    async def _relay(self, channel: str, socket: Any) -> None:
        while True:
            _, (_signature, *parts) = self._client.session.feed_identities(await socket.recv_multipart())
            kind = json.loads(parts[0])["msg_type"]
            if kind == "status":
                self.busy = json.loads(parts[3])["execution_state"] == "busy"
            elif kind in REDACTED_TYPES:
                if (content := redact_content(kind, json.loads(parts[3]))) is None:
                    continue
                parts[3] = json.dumps(content).encode()
            for listener in list(self.listeners):
                listener(serialize_msg_to_ws_v1(parts, channel))


async def _until_dead(manager: Any) -> None:
    while await manager.is_alive():
        await asyncio.sleep(1)


async def _until_listening(client: Any) -> None:
    """Wait until the kernel's output is heard. The client's own wait always ends with 0.2 s of silence."""
    while True:
        client.kernel_info()
        await client.get_shell_msg()
        with suppress(Empty):
            await client.get_iopub_msg(timeout=0.02)
            return
