"""The licence notices of all that a built site carries."""

import json
import re
import sysconfig
from collections.abc import Iterable, Iterator, Mapping
from importlib import metadata
from pathlib import Path
from zipfile import ZipFile

from ..site.assets import Content
from .fetching import PYODIDE

NOTICE = re.compile(r"(LICEN[CS]E|COPYING|NOTICE|AUTHORS)[^/]*$", re.IGNORECASE)
# Pyodide's npm package names its licence, but holds no text of it or of Python's.
RUNTIME = f"""Pyodide {PYODIDE} is under the Mozilla Public License 2.0: https://mozilla.org/MPL/2.0/
Its source is at https://github.com/pyodide/pyodide, with the notices of what it is built from.
It holds Python, which is copyright (c) 2001 Python Software Foundation, all rights reserved, and is
under the PSF License Agreement: https://docs.python.org/3.14/license.html
This site ships both unchanged, except that parts of Python's library are compiled to bytecode."""


def _sections(
    wheels: Iterable[Path], front_end: Mapping[str, tuple[Content, ...]]
) -> Iterator[tuple[str, str]]:
    yield "Pyodide and Python", RUNTIME
    if (own := Path(sysconfig.get_path("stdlib"), "LICENSE.txt")).exists():
        yield "Python's licence, as the building machine's Python has it", own.read_text(encoding="utf-8")
    for wheel in wheels:
        with ZipFile(wheel) as files:
            for name in files.namelist():
                if ".dist-info/" in name and NOTICE.search(name):
                    yield name, files.read(name).decode(errors="replace")
    for package in ("voila", "jupyterlab_widgets"):
        for file in metadata.files(package) or ():
            if ".dist-info/" in str(file) and NOTICE.search(str(file)):
                yield str(file), file.read_text(encoding="utf-8")
    for name, (part, *_) in front_end.items():
        if isinstance(part, Path) and name.endswith("third-party-licenses.json"):
            for each in json.loads(part.read_text(encoding="utf-8"))["packages"]:
                yield f"{each['name']} {each['versionInfo']} ({each['licenseId']})", each["extractedText"]
        elif isinstance(part, Path) and name.endswith(".LICENSE.txt"):
            yield name, part.read_text(encoding="utf-8")


def notices(wheels: Iterable[Path], front_end: Mapping[str, tuple[Content, ...]]) -> str:
    sections = dict(_sections(wheels, front_end))
    return "\ufeff" + "\n".join(
        f"{title}\n{'=' * len(title)}\n{text.strip()}\n" for title, text in sections.items()
    )
