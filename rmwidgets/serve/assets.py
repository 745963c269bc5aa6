"""Scripts and styles, compressed once, and cached by browsers for good."""

import gzip
from functools import cache
from mimetypes import MimeTypes
from typing import Any

from tornado.web import HTTPError

from ..site.assets import Content, joined
from .handlers import Visiting

TYPES = MimeTypes()  # Python's own table. The module's functions also trust Windows' registry.
TYPES.add_type("text/javascript", ".js")


@cache
def compressed(parts: tuple[Content, ...]) -> bytes:
    return gzip.compress(joined(parts), 6)


class AssetHandler(Visiting):
    def compute_etag(self) -> Any:
        return None

    def get(self, name: str) -> None:
        if not (parts := self.server.assets.files.get(name)):
            raise HTTPError(404)
        self.set_header("Content-Type", TYPES.guess_type(name)[0] or "application/octet-stream")
        self.set_header("Cache-Control", "public, max-age=31536000, immutable")
        if "gzip" in self.request.headers.get("Accept-Encoding", ""):
            self.set_header("Content-Encoding", "gzip")
            self.finish(compressed(parts))
        else:
            self.finish(joined(parts))
