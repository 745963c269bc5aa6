"""Modules that few readers need are fetched when they are first imported."""

import io
import sys
from collections.abc import Callable
from importlib.machinery import ModuleSpec, PathFinder
from typing import Any
from zipfile import ZipFile

from ...terms.errors import InputError

FOLDER = "/later"
OFFLINE = (
    "This needs a part of the kit that comes when it is first used. Try again with a network, or reload."
)


class Later:
    def __init__(self, packs: dict[str, list[str]], fetch: Callable[[str], Any]) -> None:
        """`packs` has the modules in each zip file. `fetch` gives a file's bytes, or nothing."""
        self._packs = {module: pack for pack, modules in packs.items() for module in modules}
        self._fetch, self._unpacked = fetch, set[str]()
        sys.meta_path.append(self)

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        if not (pack := self._packs.get(name)):
            return None
        if pack not in self._unpacked:
            if not (data := self._fetch(pack)):
                raise InputError("", OFFLINE)
            ZipFile(io.BytesIO(data.to_bytes())).extractall(FOLDER)
            self._unpacked.add(pack)
            PathFinder.invalidate_caches()
        return PathFinder.find_spec(name, ["/".join([FOLDER, *name.split(".")[:-1]])])
