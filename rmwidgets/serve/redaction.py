"""Keeps tracebacks and source lines out of a kernel's output. They go to the server's log."""

import logging
from typing import Any

from voila.execute import VoilaExecutor

REDACTED_TYPES = ("error", "stream")
REDACTED_ERROR = {"ename": "Error", "evalue": "", "traceback": ["This could not be worked out."]}

log = logging.getLogger(__package__)


def redact_content(message_type: str, content: dict[str, Any]) -> dict[str, Any] | None:
    """Return the `content` that a browser may get, or None to drop the message."""
    if message_type == "error":
        log.error("A page's code failed:\n%s", "\n".join(content["traceback"]))
        return dict(REDACTED_ERROR)
    if message_type == "stream" and content["name"] == "stderr":  # a warning quotes its source line
        if not content["text"].startswith("No such comm"):  # a closing page's message to a closed widget
            log.error("%s", content["text"].rstrip("\n"))
        return None
    return content


class RedactingExecutor(VoilaExecutor):
    """While a cell runs, the executor copies its output into Output widgets, which Voila does not filter."""

    def process_message(self, msg: dict[str, Any], cell: Any, cell_index: int) -> Any:
        if (content := redact_content(msg["msg_type"], msg["content"])) is None:
            return None
        return super().process_message(msg | {"content": content}, cell, cell_index)
