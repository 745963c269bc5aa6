"""Getting Pyodide and the wheels, through npm and pip. Each is fetched once, and checked at every use."""

import base64
import hashlib
import os
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Mapping
from pathlib import Path

from packaging.utils import canonicalize_name, parse_wheel_filename
from platformdirs import user_cache_path

from ..terms.errors import InputError

PYODIDE = "314.0.8"
PYODIDE_SHA512 = "74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ=="
FOR_THE_BROWSER = (
    "--platform",
    "pyemscripten_2026_0_wasm32",
    "--python-version",
    "3.14",
    "--only-binary",
    ":all:",
)
PINS = Path(__file__).with_name("pins.txt")
MIN_NODE_MAJOR = 26
NODE_REQUIREMENT = f"A build needs Node.js {MIN_NODE_MAJOR} or newer, with npm."


def cache() -> Path:
    folder = Path(os.environ.get("RMWIDGETS_CACHE") or user_cache_path("rmwidgets", appauthor=False))
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def say(text: str) -> None:
    print(text, flush=True)


def find_program(name: str) -> str:
    if not (path := shutil.which(name)):
        raise InputError(name, f"It is not on PATH. {NODE_REQUIREMENT}")
    return path


def find_node() -> str:
    """Return the path of `node`, or raise InputError if it is missing or older than MIN_NODE_MAJOR."""
    path = find_program("node")
    result = subprocess.run([path, "--version"], capture_output=True, text=True, errors="replace")
    version = result.stdout.strip()
    match = re.match(r"v(\d+)\.", version)
    if not match or int(match[1]) < MIN_NODE_MAJOR:
        raise InputError("node", f"{path} reports version {version!r}. {NODE_REQUIREMENT}")
    return path


def _run(what: str, command: list[str]) -> None:
    done = subprocess.run(command, capture_output=True, text=True, errors="replace")
    if done.returncode:
        said = "\n".join(done.stderr.strip().splitlines()[-6:])
        raise InputError(what, f"It could not be fetched.\n{said}")


def pyodide(into: Path) -> None:
    """Unpack its files into a folder."""
    archive = cache() / f"pyodide-{PYODIDE}.tgz"

    def is_sound() -> bool:
        digest = hashlib.sha512(archive.read_bytes()).digest() if archive.exists() else b""
        return base64.b64encode(digest).decode() == PYODIDE_SHA512

    if not is_sound():
        say(f"Fetching Pyodide {PYODIDE} (6 MB) with npm")
        _run(
            "Pyodide", [find_program("npm"), "pack", f"pyodide@{PYODIDE}", "--pack-destination", str(cache())]
        )
    if not is_sound():
        raise InputError("Pyodide", "What npm fetched does not have the pinned checksum.")
    into.mkdir(parents=True)
    with tarfile.open(archive) as files:
        for member in files:
            if content := files.extractfile(member):
                (into / Path(member.name).name).write_bytes(content.read())


def pinned() -> dict[str, tuple[str, str]]:
    """Each package's version and hash."""
    found = re.findall(r"^(\S+)==(\S+) --hash=sha256:(\w+)", PINS.read_text(encoding="utf-8"), re.MULTILINE)
    return {name: (version, digest) for name, version, digest in found}


def _get_wheel_directory(name: str, version: str) -> Path:
    return cache() / "wheels" / f"{canonicalize_name(name)}-{version}"


def _find_cached_wheel(name: str, version: str, digest: str) -> Path | None:
    paths = _get_wheel_directory(name, version).glob("*.whl")
    return next(
        (path for path in paths if digest in ("", hashlib.sha256(path.read_bytes()).hexdigest())), None
    )


def fetch_wheels(pins: Mapping[str, tuple[str, str]]) -> dict[str, Path]:
    """Return the browser wheel of each package in `pins`, which gives its version and its SHA-256 or "".

    One run of pip downloads all that the cache lacks.
    """
    if missing := {name: pin for name, pin in pins.items() if not _find_cached_wheel(name, *pin)}:
        description = ", ".join(f"{name} {version}" for name, (version, _) in missing.items())
        say(f"Fetching {description} with pip")
        with tempfile.TemporaryDirectory() as directory:
            requirements = Path(directory, "requirements.txt")
            requirements.write_text(
                "".join(
                    f"{name}=={version}{digest and f' --hash=sha256:{digest}'}\n"
                    for name, (version, digest) in missing.items()
                )
            )
            pip = [sys.executable, "-m", "pip", "download", "--no-deps", *FOR_THE_BROWSER]
            _run(description, [*pip, "--dest", directory, "--requirement", str(requirements)])
            versions = {canonicalize_name(name): version for name, (version, _) in missing.items()}
            for path in Path(directory).glob("*.whl"):
                package = parse_wheel_filename(path.name)[0]
                (target := _get_wheel_directory(package, versions[package])).mkdir(
                    parents=True, exist_ok=True
                )
                shutil.copyfile(path, target / path.name)
    wheels = {}
    for name, (version, digest) in pins.items():
        if not (wheel := _find_cached_wheel(name, version, digest)):
            raise InputError(f"{name} {version}", "What pip fetched does not have the pinned checksum.")
        wheels[name] = wheel
    return wheels
