"""A built site's files. Each asset is named by its content, so a browser can keep it for good.

Large ones are compressed here and opened by our scripts, since a plain file server compresses nothing.
"""

import gzip
import hashlib
import json
import re
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Any

from markupsafe import Markup

from ..page import browser
from ..rules.rulebook import Rulebook
from ..site.assets import EXTENSIONS, Assets, joined
from ..site.pages import Site
from . import fetching

ROOT = "/@root/"  # stands for the site's root until a page is written, and then becomes a relative path
STATIC = Path(__file__).with_name("static")
OURS = "|".join(EXTENSIONS)
JOINED = re.compile(rf"voila\.js|widgets\.js|extensions/{EXTENSIONS[1]}/static/\d.*js")
ALWAYS_LOADED = re.compile(rf"kit/(icon\.svg|no-math\.js)|.*/remoteEntry.*|extensions/(?!{OURS}).*js")
LISTING = "@pages@"  # stands in a page for the name of the archive that holds it


def _configure_script(name: str, build_config: dict[str, Any]) -> bytes:
    """Return the bundle `name`, with `build_config` as its constant `BUILD` (see `js/globals.d.ts`)."""
    return f"{{const BUILD = {json.dumps(build_config)};\n{browser.read_bundle(name)}}}\n".encode()


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _compress_pack(name: str, data: bytes) -> bytes:
    """Return `data` gzipped. The cache holds the last result for each `name`, as most packs rarely change."""
    path = fetching.cache() / "packs" / name
    with suppress(OSError, EOFError, zlib.error):
        if gzip.decompress(compressed := path.read_bytes()) == data:
            return compressed
    compressed = gzip.compress(data, 9, mtime=0)
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(compressed)
    return compressed


class Bundle:
    def __init__(self) -> None:
        self.files: dict[str, bytes] = {}
        self._kept: list[str] = []  # for use with no network; the rest come when first needed
        self._names: dict[str, Any] = {}  # what the scripts are told

    def _add(self, name: str, data: bytes, keep: bool = True) -> str:
        data = _compress_pack(name, data) if name.endswith(".pack") else data
        path = f"assets/{_digest(data)[:12]}-{name}"
        self.files[path] = data
        self._kept += [path] if keep else []
        return path

    def add_front_end(self, assets: Assets, typesets: bool) -> None:
        """Notebooks that typeset Markdown or math need pieces of Voila that the kit's own never load."""
        folder, pieces = assets.url.removeprefix(ROOT), []
        for name, parts in assets.files.items():
            if JOINED.fullmatch(name):
                pieces.append((name == "voila.js", joined(parts)))
            elif "/" in name and not name.endswith((".map", ".json", ".txt", ".eot", ".ttf")):
                self.files[f"{folder}/{name}"] = joined(parts)
                if ALWAYS_LOADED.fullmatch(name) or typesets and name.endswith((".js", ".woff")):
                    self._kept.append(f"{folder}/{name}")
        self._names["frontEnd"] = self._add("voila.pack", b"\n".join(data for _, data in sorted(pieces)))

    def add_python(self, pyodide: Path, results: Path) -> None:
        packs = json.loads((results / "later.json").read_text(encoding="utf-8"))
        later = {
            self._add(name, (results / name).read_bytes(), keep=False): each for name, each in packs.items()
        }
        self._later = list(later)
        lock = json.loads((pyodide / "pyodide-lock.json").read_text(encoding="utf-8"))
        parts = {
            "wasm": (pyodide / "pyodide.asm.wasm").read_bytes(),
            "glue": (pyodide / "pyodide.asm.mjs").read_bytes(),
            "loader": (pyodide / "pyodide.mjs").read_bytes(),
            "stdlib": (results / "stdlib.zip").read_bytes(),
            "packages": (results / "packages.bin").read_bytes(),
            "later": json.dumps(later).encode(),
        }
        python = {name: self._add(f"{name}.pack", data) for name, data in parts.items()}
        size = sum(len(self.files[path]) for path in python.values())
        build_config = {"packs": python, "size": size, "lock": {"info": lock["info"], "packages": {}}}
        self._names["worker"] = self._add("worker.js", _configure_script("python-worker", build_config))

    def add_scripts(self, assets: Assets, rules: Rulebook) -> None:
        self._names["rules"] = rules.changes()
        self._script = self._add("kit.js", _configure_script("built", self._names))
        self._styles = self._add("kit.css", joined((*assets.files["kit.css"], STATIC / "still.css")))
        self._icons = {
            size: self._add(f"icon-{size}.png", (STATIC / f"icon-{size}.png").read_bytes())
            for size in (192, 512)
        }

    def built(self) -> dict[str, Any]:
        """What the template needs."""
        arriving = Markup(browser.read_bundle("built-inline"))
        return {
            "script": self._script,
            "styles": self._styles,
            "icon": self._icons[192],
            "arriving": arriving,
            "head_script": Markup(browser.read_bundle("built-head")),
            "pages": LISTING,
        }

    def finish(self, pages: dict[str, str], site: Site) -> None:
        """Add the pages: one by one for a first visit, and all in one archive for every visit after."""
        for name, picture in site.pictures.items():
            if picture.path.is_file():
                self.files[name] = picture.path.read_bytes()
                self._kept.append(name)
        archive = self._add("pages.pack", json.dumps(pages).encode())
        for route, html in pages.items():
            self.files[f"{route}/index.html".lstrip("/")] = html.replace(LISTING, archive).encode()
        icons = [
            {"src": path, "sizes": f"{size}x{size}", "type": "image/png"}
            for size, path in self._icons.items()
        ]
        app = {"name": "rmwidgets: Rolemaster without its tables", "short_name": "rmwidgets", "icons": icons}
        app |= {
            "start_url": "./",
            "display": "standalone",
            "background_color": "#faf7f1",
            "theme_color": "#17616e",
        }
        self.files["manifest.json"], self.files[".nojekyll"] = json.dumps(app).encode(), b""
        self._kept.append("manifest.json")
        build_config = {
            "pages": archive,
            "listing": LISTING,
            "later": self._later,
            "files": {name: _digest(self.files[name]) for name in self._kept},
        }
        self.files["keeper.js"] = _configure_script("service-worker", build_config)

    def in_order(self) -> dict[str, bytes]:
        """What is named comes before what names it, so a folder that is being served is never half new."""
        return dict(
            sorted(self.files.items(), key=lambda file: (file[0] == "keeper.js", file[0].endswith(".html")))
        )

    def first_visit(self) -> int:
        return sum(len(self.files[name]) for name in (*self._kept, "index.html", "keeper.js"))
