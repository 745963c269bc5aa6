"""The kernel of a built site. It runs one page after another, and answers only what widgets send."""

import json
import traceback
from collections.abc import Callable
from itertools import count
from typing import Any

import comm
import ipywidgets
from comm.base_comm import BaseComm

from ...page.cells import last_value
from ...page.host import Host
from ...page.page import open_page
from ...rules.rulebook import Rulebook
from ...ui import parts
from ...ui.panel import Panel
from .showing import Output, catch_in_output_widgets, catching, display

Message = dict[str, Any]
INFO = {"protocol_version": "5.3", "implementation": "rmwidgets", "language_info": {"name": "python"}}


class Kernel:
    def __init__(self, post: Callable[[str, list[bytes]], None]) -> None:
        """`post` gets each message as JSON, with its buffers."""
        self._post, self._numbers = post, count()
        self._parent: Message = {}
        self.failure: Exception | None = None  # of the last cell that failed
        kernel = self

        class Comm(BaseComm):
            def publish_msg(
                self, msg_type: str, data: Any = None, metadata: Any = None, buffers: Any = None, **more: Any
            ) -> None:
                content = {
                    "comm_id": self.comm_id,
                    "data": data or {},
                    **{k: v for k, v in more.items() if v},
                }
                kernel._send(msg_type, content, "iopub", metadata, buffers)

        comm.create_comm = Comm
        ipywidgets.register_comm_target()
        catch_in_output_widgets()

    def _send(
        self, kind: str, content: Message, channel: str, metadata: Any = None, buffers: Any = None
    ) -> None:
        header = {
            "msg_id": str(next(self._numbers)),
            "msg_type": kind,
            "session": "",
            "username": "",
            "version": "5.3",
        }
        message = {"header": header, "parent_header": self._parent, "channel": channel}
        text = json.dumps(message | {"metadata": metadata or {}, "content": content}, default=list)
        self._post(text, [bytes(each) for each in buffers or ()])

    def hear(self, text: str, buffers: Any) -> None:
        message = json.loads(text) | {"buffers": [memoryview(each.to_bytes()) for each in buffers]}
        kind, self._parent = message["header"]["msg_type"], message["header"]
        self._send("status", {"execution_state": "busy"}, "iopub")
        try:
            if kind in ("comm_open", "comm_msg", "comm_close"):
                if kind == "comm_open" or message["content"]["comm_id"] in comm.get_comm_manager().comms:
                    getattr(comm.get_comm_manager(), kind)(None, "", message)
            else:
                reply = self._reply(kind, message["content"])
                self._send(kind.replace("request", "reply"), {"status": "ok", **reply}, "shell")
        finally:
            self._send("status", {"execution_state": "idle"}, "iopub")
            self._parent = {}

    def _reply(self, kind: str, content: Message) -> Message:
        if kind == "page_request":
            return {"cells": [outputs for outputs, _ in self.run_page(**content)]}
        return {"comms": {}} if kind == "comm_info_request" else INFO  # a page starts after both are answered

    def run_page(
        self, cells: list[str], root: str, query: str, rules: Message, line: str, near: list[int]
    ) -> list[tuple[list[Output] | None, Any]]:
        """Each cell's outputs, or None if it failed, and its value. The panels of `near` cells are built."""
        ipywidgets.Widget.close_all()
        parts.forget_shared()
        open_page(Host(served=True, root=root, query=query, rules=Rulebook(**rules), line=line))
        names: dict[str, Any] = {"__name__": "__main__", "display": display}
        return [self._run(source, names, index in near) for index, source in enumerate(cells)]

    def _run(self, source: str, names: dict[str, Any], build: bool) -> tuple[list[Output] | None, Any]:
        outputs: list[Output] = []
        try:
            with catching(outputs):
                if (value := last_value(source, names)) is not None:
                    display(value)
            if build and isinstance(value, Panel):
                value.build()
        except Exception as error:
            traceback.print_exc()  # to the browser's console
            self.failure = error
            return None, None
        return outputs, value
