"""What notebooks commonly take from IPython's module of this name."""

import base64
from pathlib import Path
from typing import Any

from rmwidgets.publish.inside.showing import clear_output as clear_output
from rmwidgets.publish.inside.showing import display as display


class _Marked:
    kind = ""

    def __init__(self, data: str = "", filename: str = "") -> None:
        self.data = Path(filename).read_text(encoding="utf-8") if filename else data

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        return {self.kind: self.data}


class HTML(_Marked):
    kind = "text/html"


class Markdown(_Marked):
    kind = "text/markdown"


class Latex(_Marked):
    kind = "text/latex"


class SVG(_Marked):
    kind = "image/svg+xml"


class Image(_Marked):
    def __init__(self, data: bytes | str = b"", filename: str = "", **_: Any) -> None:
        content = Path(filename or str(data)).read_bytes() if filename or isinstance(data, str) else data
        self.kind = {b"\xff\xd8": "image/jpeg", b"GI": "image/gif"}.get(content[:2], "image/png")
        self.data = base64.b64encode(content).decode()
