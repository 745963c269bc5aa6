"""Finds the webpack chunks to concatenate. A chunk that cannot be identified is an error."""

import re
from collections.abc import Mapping
from pathlib import Path

from ..terms.errors import InputError

CHUNK_REQUEST = re.compile(r"\.e\(([^)]*)\)")
NUMERIC_ID = re.compile(r"\d+(e\d+)?")  # the minifier writes 2000 as 2e3
# Webpack's loader has a regular expression for the ids of chunks that have no file.
FILELESS_ID_PATTERN = re.compile(r"/(\^[^/]*\$)/\.test\(\w+\)\)\w+\[\w+\]=0")
EXTENSION_CHUNK = re.compile(r"\d+\.\w+\.js")
EXTENSION_ENTRY = re.compile(r"remoteEntry\.\w+\.js|style\.js")


def find_voila_chunks(files: Mapping[str, Path]) -> list[Path]:
    """Return the chunks that voila.js requests, in order. `files` maps asset names to paths."""
    source = files["voila/voila.js"].read_text(encoding="utf-8")
    fileless_patterns = FILELESS_ID_PATTERN.findall(source)
    chunks = []
    for argument in dict.fromkeys(CHUNK_REQUEST.findall(source)):
        if not NUMERIC_ID.fullmatch(argument):
            raise _create_layout_error("voila.js", f"The chunk id must be a number, not {argument}.")
        chunk_id = str(int(float(argument)))
        if path := files.get(f"voila/{chunk_id}.voila.js"):
            chunks.append(path)
        elif not any(re.match(pattern, chunk_id) for pattern in fileless_patterns):
            raise _create_layout_error("voila.js", f"The chunk {chunk_id}.voila.js is missing.")
    if not chunks:
        raise _create_layout_error("voila.js", "It requests no chunk file.")
    return chunks


def find_extension_chunks(files: Mapping[str, Path], extension: str) -> list[Path]:
    """Return every chunk of the JupyterLab extension named `extension`."""
    prefix = f"extensions/{extension}/static/"
    chunks = []
    for name, path in files.items():
        if not (name.startswith(prefix) and name.endswith(".js")):
            continue
        filename = name.removeprefix(prefix)
        if EXTENSION_CHUNK.fullmatch(filename):
            chunks.append(path)
        elif not EXTENSION_ENTRY.fullmatch(filename):
            raise _create_layout_error(extension, f"A chunk must be named NUMBER.HASH.js, not {filename}.")
    if not chunks:
        raise _create_layout_error(extension, "It is not installed, or has no chunk file.")
    return chunks


def _create_layout_error(bundle: str, reason: str) -> InputError:
    return InputError(bundle, f"{reason} The installation is incomplete, or this release is not supported.")
