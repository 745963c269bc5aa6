"""What the package declares, installs and requires."""

import ast
import json
import os
import shutil
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path
from zipfile import ZipFile

import pytest
from hatchling.builders.wheel import WheelBuilder
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from rmwidgets.publish.fetching import find_node
from rmwidgets.publish.rehearsal import _kit_files
from rmwidgets.terms.errors import InputError

from ..servers import ROOT


def find_imported_modules(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module.partition(".")[0]


def test_every_imported_package_is_a_declared_dependency():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    declared = {canonicalize_name(Requirement(text).name) for text in project["dependencies"]}
    modules = {name for path in (ROOT / "rmwidgets").rglob("*.py") for name in find_imported_modules(path)}
    distributions = packages_distributions()
    undeclared = {
        module
        for module in modules - sys.stdlib_module_names - {"rmwidgets"}
        if declared.isdisjoint(map(canonicalize_name, distributions.get(module, ())))
    }
    assert undeclared == set()
    assert "pip" in declared  # `rmwidgets build` runs `python -m pip`, and uv does not install it


def test_wheel_installs_only_paths_named_for_rmwidgets(tmp_path):
    builder = WheelBuilder(str(ROOT))
    (wheel_path,) = builder.build(directory=str(tmp_path), versions=["standard"])
    with ZipFile(wheel_path) as wheel:
        names = wheel.namelist()
    distribution = f"rmwidgets-{builder.metadata.version}"
    template = f"{distribution}.data/data/share/jupyter/voila/templates/rmwidgets/"
    own_directories = ("rmwidgets/", f"{distribution}.dist-info/", template)
    assert [name for name in names if not name.startswith(own_directories)] == []
    assert f"{template}conf.json" in names


@pytest.mark.parametrize(
    ("source", "expected_code"),
    [
        ("lazy import json", "invalid-syntax"),
        ("frozendict()", "F821"),
        ("sentinel('MISSING')", "F821"),
        ("import math\nmath.fmax(1, 2)", "TID251"),
    ],
)
def test_ruff_rejects_python_315_in_every_pyodide_module(tmp_path, source, expected_code):
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    modules = {tmp_path / path.relative_to(ROOT) for _, path in _kit_files() if path.suffix == ".py"}
    for path in modules | {tmp_path / "rmwidgets" / "serve" / "host_only.py"}:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(source)
    command = [sys.executable, "-m", "ruff", "check", "--no-cache", "--output-format=json"]
    diagnostics = json.loads(subprocess.run(command, cwd=tmp_path, capture_output=True).stdout)
    assert {Path(item["filename"]) for item in diagnostics if item["code"] == expected_code} == modules


@pytest.mark.skipif(os.name == "nt", reason="the stub of node is a shell script")
def test_find_node_requires_version_26(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(InputError, match=r"not on PATH.*Node\.js 26 or newer"):
        find_node()
    node = tmp_path / "node"
    node.touch(mode=0o755)
    node.write_text("#!/bin/sh\necho v25.9.0\n")
    with pytest.raises(InputError, match=r"'v25\.9\.0'.*Node\.js 26 or newer"):
        find_node()
    node.write_text("#!/bin/sh\necho v26.0.0\n")
    assert find_node() == str(node)
