"""Scripts and styles: Voila's and ours, with the many small ones joined."""

import hashlib
import logging
from collections.abc import Collection
from pathlib import Path

from jupyterlab_server.config import get_federated_extensions
from voila.configuration import VoilaConfiguration
from voila.paths import collect_static_paths
from voila.utils import get_page_config, get_voila_labextensions_path

from ..page import browser
from .chunks import find_extension_chunks, find_voila_chunks
from .folders import PACKAGE

WIDGETS = "@jupyter-widgets/jupyterlab-manager"
EXTENSIONS = (WIDGETS, "@voila-dashboards/widgets-manager8")  # all that the kit's own pages need

Content = Path | str


class Assets:
    def __init__(self, base_url: str, extensions: Collection[str] | None, math: bool) -> None:
        """`extensions` names the only ones to load. With None, all that are installed are."""
        config = get_page_config(base_url, {}, logging.getLogger(__package__), VoilaConfiguration())
        loaded = [
            each
            for each in config["federated_extensions"]
            if extensions is None or each["name"] in extensions
        ]
        files = _files([each["name"] for each in loaded])
        # Only what is listed here can be served, so no request can name a path of its own.
        self.files: dict[str, tuple[Content, ...]] = {name: (path,) for name, path in files.items()}
        self.files |= {
            "kit.js": (browser.read_bundle("served"),),
            "kit.css": (files["kit/site.css"], browser.read_styles()),
            "voila.js": (*find_voila_chunks(files), files["voila/voila.js"]),
            "widgets.js": tuple(find_extension_chunks(files, WIDGETS)),
        }
        self.url = f"{base_url}assets/{_version(self.files)}"
        self.entries = [f"{self.url}/extensions/{each['name']}/{each['load']}" for each in loaded]
        self.page_config = config | {
            "federated_extensions": loaded,
            "fullStaticUrl": f"{self.url}/voila",
            "fullLabextensionsUrl": f"{self.url}/extensions",
            # With neither set, Voila uses the MathJax that it ships.
            "fullMathjaxUrl": None if math else f"{self.url}/kit/no-math.js",
            "mathjaxConfig": None,
        }


def _files(extensions: list[str]) -> dict[str, Path]:
    installed = get_federated_extensions(get_voila_labextensions_path())
    folders = [
        *(("voila", Path(each)) for each in reversed(collect_static_paths(["voila", "nbconvert"], "lab"))),
        *((f"extensions/{name}", Path(installed[name]["ext_path"])) for name in extensions),
        ("kit", PACKAGE / "site" / "static"),
    ]
    return {
        f"{name}/{path.relative_to(folder).as_posix()}": path
        for name, folder in folders
        for path in sorted(folder.rglob("*"))
        if path.is_file()
    }


def _version(files: dict[str, tuple[Content, ...]]) -> str:
    digest = hashlib.sha256()
    for name, parts in sorted(files.items()):
        digest.update(name.encode() + joined(parts))
    return digest.hexdigest()[:12]


def joined(parts: tuple[Content, ...]) -> bytes:
    return b"\n".join(part.encode() if isinstance(part, str) else part.read_bytes() for part in parts)
