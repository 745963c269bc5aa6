"""nbval under this project's pytest configuration, on notebooks that are written for the test."""

import json
import os
import re
import subprocess
import sys

from nbformat import v4, write

from .servers import ROOT


def write_notebook(path, *cells):
    kernelspec = {"name": "python3", "display_name": "Python 3", "language": "python"}
    write(v4.new_notebook(cells=list(cells), metadata={"kernelspec": kernelspec}), path)


def test_broken_cells_fail_and_each_notebook_gets_a_new_kernel(tmp_path):
    kernelspec = tmp_path / "kernels" / "python3" / "kernel.json"
    kernelspec.parent.mkdir(parents=True)
    kernelspec.write_text(json.dumps({"argv": ["no-such-python"], "display_name": "", "language": "python"}))
    write_notebook(
        tmp_path / "first.ipynb",
        v4.new_code_cell("import rmwidgets as rm\nrm.is_modified = True\nrm.attack.widget()"),
        v4.new_code_cell("rm.attack(at=21)"),
        v4.new_code_cell("rm.atack()", metadata={"tags": ["lab-only"]}),
        v4.new_code_cell("assert rm.is_modified"),
    )
    write_notebook(
        tmp_path / "second.ipynb",
        v4.new_code_cell("assert 'rm' not in globals()"),
        v4.new_code_cell("import rmwidgets\nassert not hasattr(rmwidgets, 'is_modified')"),
        v4.new_code_cell(f"import sys\nassert sys.prefix == {sys.prefix!r} and get_ipython().kernel"),
    )
    options = ["-c", ROOT / "pyproject.toml", "--rootdir", tmp_path, "--numprocesses=0", "--verbose"]
    completed = subprocess.run(
        [sys.executable, "-m", "pytest", *options, tmp_path],
        cwd=tmp_path,
        env=os.environ | {"JUPYTER_PATH": str(tmp_path), "PYTEST_ADDOPTS": ""},
        capture_output=True,
        text=True,
    )
    outcomes = re.findall(r"^(first|second)\S*::.*?Cell \d (\w+)", completed.stdout, re.MULTILINE)
    assert outcomes == [
        *(("first", outcome) for outcome in ("PASSED", "FAILED", "FAILED", "PASSED")),
        *[("second", "PASSED")] * 3,
    ], completed.stdout + completed.stderr
    assert completed.returncode == 1
