"""Has Node run every page in Pyodide. That gives each page's first look, and the bytecode to ship."""

import hashlib
import json
import shutil
import subprocess
import tempfile
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ..site.folders import PACKAGE
from ..terms.errors import InputError
from . import fetching
from .needs import Needs

ON_THE_HOST = ("serve", "site", "lessons", "publish", "__main__.py")
INSIDE = PACKAGE / "publish" / "inside"
# V8 then optimizes only Pyodide's hottest functions. For the rest, the process is too short to gain.
WASM_TIERING_FLAG = "--wasm-tiering-budget=200000000"
MOST_KEPT = 5  # rehearsals in the cache


def _kit_files() -> Iterator[tuple[str, Path]]:
    for path in sorted(PACKAGE.rglob("*")):
        parts = path.relative_to(PACKAGE).parts
        if not path.is_file() or path.suffix not in (".py", ".css"):
            continue
        if path.is_relative_to(INSIDE / "stand_in"):
            yield path.relative_to(INSIDE / "stand_in").as_posix(), path
        elif (
            parts[0] not in ON_THE_HOST or path.is_relative_to(INSIDE) or parts == ("publish", "__init__.py")
        ):
            yield "/".join(("rmwidgets", *parts)), path


def rehearse(pyodide: Path, pins: dict[str, Path], needs: Needs, job: dict[str, Any]) -> Path:
    """The folder of results, which `inside/packing.py` describes. The same inputs are not rehearsed again."""
    files = {f"packages/{name}": path for name, path in _kit_files()}
    files |= {f"folder/{name}": path for name, path in needs.files.items()}
    wheels = {f"wheels/{name}": path for name, path in pins.items()}
    wheels |= {f"own_wheels/{name}": path for name, path in needs.wheels.items()}
    state = [fetching.PYODIDE, job, [(name, _digest(path)) for name, path in (files | wheels).items()]]
    results = fetching.cache() / "rehearsals" / hashlib.sha256(json.dumps(state).encode()).hexdigest()[:16]
    if results.exists():
        results.touch()
        return results
    results.parent.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=fetching.cache()) as scratch:
        work = Path(scratch)
        for name, path in files.items():
            (work / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, work / name)
        for name, path in wheels.items():
            zipfile.ZipFile(path).extractall(work / name)
        (work / "job.json").write_text(json.dumps(job), encoding="utf-8")
        fetching.say(f"Running {len(job['pages'])} pages in Pyodide")
        script = Path(__file__).with_name("static") / "rehearse.mjs"
        done = subprocess.run(
            [fetching.find_node(), WASM_TIERING_FLAG, script, pyodide, work],
            stderr=subprocess.PIPE,
            text=True,
            errors="replace",
        )
        if done.returncode:
            said = "\n".join(line[:300] for line in done.stderr.strip().splitlines()[-12:])
            raise InputError("node", f"Pyodide exited with status {done.returncode}.\n{said}")
        if not results.exists():  # another build may have got there first
            (work / "out").rename(results)
    for old in sorted(results.parent.iterdir(), key=lambda each: each.stat().st_mtime)[:-MOST_KEPT]:
        shutil.rmtree(old, ignore_errors=True)
    return results


def _digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()
