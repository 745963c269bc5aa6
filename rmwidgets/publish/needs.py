"""What a folder's notebooks need besides the kit: packages, their own modules, and files that they name."""

import ast
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from ..site.literals import list_string_literals
from ..site.pages import Site
from ..terms.errors import InputError
from . import fetching

# What the site has already, or has a stand-in for.
AT_HAND = {
    "rmwidgets",
    "ipython",
    "ipykernel",
    "widgetsnbextension",
    "jupyterlab-widgets",
    *fetching.pinned(),
}
IN_A_BROWSER = {
    "sys_platform": "emscripten",
    "platform_system": "Emscripten",
    "python_version": "3.14",
    "extra": "",
}


class Needs:
    def __init__(self, folder: Path, site: Site) -> None:
        self._folder = folder.resolve()
        self.files: dict[str, Path] = {}  # by their names from the folder
        self.wheels: dict[str, Path] = {}
        for page in site.notebooks.values():
            for source in page.code:
                self._read(source, page.file)

    def _read(self, source: str, user: str) -> None:
        try:
            tree = ast.parse(source)
        except SyntaxError as error:
            why = f"“{(error.text or '').strip()}” is not plain Python. Mend it, or tag its cell lab-only."
            raise InputError(user, why) from None
        for module in _imported(ast.walk(tree)):
            self.add(module, user)
        for text in list_string_literals(tree):
            with suppress(OSError, ValueError):  # most text is no file's name
                self._take(self._folder / text)

    def _take(self, path: Path) -> bool:
        """Say whether it is new. A name that leads out of the folder is left out."""
        if not path.is_file() or not path.resolve().is_relative_to(self._folder):
            return False
        name = path.resolve().relative_to(self._folder).as_posix()
        return name not in self.files and bool(self.files.setdefault(name, path))

    def add(self, module: str, user: str) -> None:
        own = [self._folder / f"{module}.py", *sorted((self._folder / module).rglob("*.py"))]
        if any(path.is_file() for path in own):
            for path in filter(self._take, own):
                self._read(path.read_text(encoding="utf-8"), path.name)
        elif module not in sys.stdlib_module_names and canonicalize_name(module) not in AT_HAND:
            for package in metadata.packages_distributions().get(module, [module]):
                self._fetch(package, user)

    def _fetch(self, package: str, user: str, through: str = "") -> None:
        """At the version that is installed here, since that is the one that the notebook was written for."""
        name = canonicalize_name(package)
        if name in AT_HAND or name in self.wheels:
            return
        needs = f"It needs {name}{through}, which cannot come along"
        try:
            installed = metadata.distribution(name)
            self.wheels |= fetching.fetch_wheels({name: (installed.version, "")})
        except metadata.PackageNotFoundError:
            raise InputError(user, f"{needs}, as it is not installed here.") from None
        except InputError as error:
            why = f"pip found no wheel of it for a browser. Do without it, or tag the cell lab-only. {error}"
            raise InputError(user, f"{needs}: {why}") from None
        for each in map(Requirement, installed.requires or ()):
            if not each.marker or each.marker.evaluate(IN_A_BROWSER):
                self._fetch(each.name, user, through or f" (for {name})")


def _imported(nodes: Iterable[ast.AST]) -> Iterator[str]:
    for node in nodes:
        if isinstance(node, ast.Import):
            yield from (each.name.partition(".")[0] for each in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            yield node.module.partition(".")[0]
