"""The rehearsal's work, under Node. It reads job.json, and writes into out/:

- `pages.json`: each page's outputs as they first look, or what stopped a page from running.
- `stdlib.zip` and `packages.bin`: the modules that were imported on the way, as bytecode.
- `later-NAME.zip` and `later.json`: all the other modules, as source.
"""

import io
import json
import marshal
import os
import pkgutil
import sys
from contextlib import redirect_stderr
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

import ipywidgets

import rmwidgets as rm

from . import later  # noqa: F401  (so that it is packed)
from .kernel import Kernel
from .still import still

WORK, OUT = Path("/rehearsal"), Path("/rehearsal/out")
STDLIB = "/lib/python314.zip"
WIDGET = "application/vnd.jupyter.widget-view+json"
Files = dict[str, bytes]


def main() -> None:
    job = json.loads((WORK / "job.json").read_text(encoding="utf-8"))
    OUT.mkdir()
    (WORK / "folder").mkdir(exist_ok=True)
    os.chdir(WORK / "folder")  # so a notebook finds its own modules and files
    own_files = _files(WORK / "folder")
    found = _run(job)
    (OUT / "pages.json").write_text(json.dumps(found), encoding="utf-8")
    if "failed" not in found:
        _use_the_rest()
        _pack({getattr(module, "__file__", None) for module in list(sys.modules.values())}, own_files)


def _run(job: dict[str, Any]) -> dict[str, Any]:
    kernel, pages = Kernel(lambda text, buffers: None), {}
    for number, (route, cells) in enumerate(job["pages"].items(), 1):
        with redirect_stderr(io.StringIO()):
            ran = kernel.run_page(cells, job["root"], "", job["rules"], "kit", [])
        if error := kernel.failure:
            missing = error.name if isinstance(error, ModuleNotFoundError) else None
            return {"failed": route, "why": f"{type(error).__name__}: {error}", "missing": missing}
        pages[route] = [[_with_still(each) for each in outputs or ()] for outputs, _ in ran]
        if number % 20 == 0:
            print(f"  {number} of {len(job['pages'])}", flush=True)
    return {"pages": pages}


def _with_still(output: dict[str, Any]) -> dict[str, Any]:
    if view := output.get("data", {}).get(WIDGET):
        return {"still": still(ipywidgets.widgets.widget._instances[view["model_id"]])}
    return output


def _use_the_rest() -> None:
    """What a reader can reach that no page has opened on. It must be there with no network."""
    for module in pkgutil.walk_packages(rm.__path__, "rmwidgets."):
        if not module.name.endswith("drawn_frame"):  # that needs pandas, and no page draws one
            import_module(module.name)
    for encoding in ("utf-8-sig", "utf-16", "cp1252"):
        rm.read_roster("name,hits,at,db,ob\nÉowa,9,1,0,0".encode(encoding))
    for name in (
        "encodings.cp437",
        "numpy.ma",
        "numpy.random",
        "linecache",
        "tqdm.auto",
        "pyodide.console",
    ):
        import_module(name)


def _files(folder: Path) -> Files:
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in sorted(folder.rglob("*"))
        if path.is_file()
    }


def _compiled(files: Files, optimize: int) -> Files:
    """`optimize` 2 drops the docstrings, which are a third of a library's size."""
    found = {}
    for name, data in files.items():
        if name.endswith(".py"):
            code = compile(data, name, "exec", dont_inherit=True, optimize=optimize)
            name, data = f"{name}c", MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
        found[name] = data
    return found


def _write_zip(name: str, files: Files, how: int) -> None:
    with ZipFile(OUT / name, "w") as archive:
        for each, data in files.items():
            archive.writestr(ZipInfo(each), data, how)  # with no date, so the same files make the same zip


def _pack(imported: set[str | None], own_files: Files) -> None:
    with ZipFile(STDLIB) as stdlib:
        sources = {STDLIB: {name: stdlib.read(name) for name in stdlib.namelist() if not name.endswith("/")}}
    sources |= {str(folder): _files(folder) for folder in sorted(WORK.glob("wheels/*"))}
    packages, packs = _compiled(_files(WORK / "packages"), 0), {}
    for root, files in sources.items():
        now = _compiled({name: data for name, data in files.items() if f"{root}/{name}" in imported}, 2)
        if root == STDLIB:
            _write_zip("stdlib.zip", now, ZIP_STORED)
        else:
            packages |= now
        rest = {
            name: data
            for name, data in files.items()
            if f"{root}/{name}" not in imported and name.endswith((".py", ".so")) and "/tests/" not in name
        }
        if rest:
            _write_zip(pack := f"later-{Path(root).stem}.zip", rest, ZIP_DEFLATED)
            packs[pack] = [
                name.partition(".")[0].removesuffix("/__init__").replace("/", ".") for name in rest
            ]
    for folder in sorted(WORK.glob("own_wheels/*")):
        packages |= {name: data for name, data in _files(folder).items() if ".data/" not in name}
    everything = {f"/packages/{name}": data for name, data in packages.items()}
    everything |= {f"/folder/{name}": data for name, data in own_files.items()}
    index = json.dumps({name: len(data) for name, data in everything.items()}).encode()
    (OUT / "packages.bin").write_bytes(b"".join([index, b"\n", *everything.values()]))
    (OUT / "later.json").write_text(json.dumps(packs, separators=(",", ":")), encoding="utf-8")
