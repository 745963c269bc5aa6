"""Runs the unit tests in `tests/js`. They need Node.js, but no npm package."""

import shutil
import subprocess

import pytest

from .servers import ROOT

NODE = shutil.which("node")


@pytest.mark.skipif(not NODE, reason="Node.js is not on PATH")
@pytest.mark.parametrize("path", sorted(ROOT.glob("tests/js/*.test.js")), ids=lambda path: path.name)
def test_javascript_module(path):
    result = subprocess.run([NODE, "--test", path], capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
